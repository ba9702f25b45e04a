/** The Secrets and ConfigMaps that an object produces. */
/* eslint-disable @typescript-eslint/no-explicit-any -- objects come from the API server untyped */
import { expect, test } from "vitest";
import { ANNOTATION } from "../../shared/names.ts";
import { generateSealingKey, publicPart, seal } from "../../shared/sealing.ts";
import {
  api,
  base64,
  caughtUp,
  cluster,
  create,
  deliver,
  expectNoWarning,
  SECRETS,
  useCluster,
  watcher,
} from "./stage.ts";

useCluster("Widget");

const status = { conditions: [{ type: "Ready", status: "True", reason: "UpToDate" }] };
const pathOf = ({ kind, namespace, name }: any) => `/api/v1/namespaces/${namespace}/${kind.toLowerCase()}s/${name}`;
const find = (product: object) => api("GET", pathOf(product)).catch(() => undefined);
const secret = (name: string, more = {}) => ({
  kind: "Secret",
  namespace: "default",
  name,
  data: { key: "made-secret" },
  ...more,
});

/** An object whose control plane, like the real one, sends its last result again when asked. */
async function producer(name: string) {
  const widget = await create(name);
  const { replyKey } = await widget.announced();
  let last: object;
  let reportedAt = 0;
  const result = async (products: object[], retired: object[], key = replyKey!) => ({
    ...{ format: 1, object: widget.id, reportedAt, status, events: [], release: false },
    products: { sealed: await seal({ uid: widget.id.uid, products }, key), retired },
  });
  cluster.pubsub.onChange = (change) => {
    if (change.type === "object" && change.object.uid === widget.id.uid && change.reportedAt === 0)
      cluster.pubsub.send(last);
  };
  return {
    ...widget,
    ready: async () => (await widget.read()).status.conditions?.[0],
    async produce(products: object[], { retired = [] as object[], key = replyKey, release = false } = {}) {
      reportedAt += 1000;
      last = await result(products, retired);
      await deliver({ ...(await result(products, retired, key)), release });
    },
  };
}

test("they are written once, repaired, changed and retired", async () => {
  const widget = await producer("maker");
  const [login, address] = [secret("made"), secret("made", { kind: "ConfigMap", data: { ip: "10.0.0.1" } })];
  await widget.produce([login, address]);
  const made = await find(login);
  expect(made.data).toEqual({ key: base64("made-secret") });
  expect(made.metadata.annotations).toEqual({ [ANNOTATION.madeFor]: "Widget/default/maker" });
  await widget.produce([login, address]);
  await caughtUp();
  expect(await find(login)).toEqual(made);
  expect(widget.changes()).toHaveLength(1);

  await api("DELETE", pathOf(login));
  await expect.poll(() => find(login)).toMatchObject({ data: made.data });
  await api("PATCH", pathOf(address), { data: { ip: "edited", extra: "x" } });
  await expect.poll(async () => (await find(address)).data).toEqual(address.data);

  await widget.produce([{ ...login, type: "example.com/key" }], { retired: [address] });
  expect((await find(login)).type).toBe("example.com/key");
  expect(await find(address)).toBeUndefined();
});

test("someone else's is neither written nor deleted, and the object recovers when it is gone", async () => {
  const theirs = await api("POST", SECRETS, { metadata: { name: "theirs" } });
  const widget = await producer("polite");
  await widget.produce([], { retired: [secret("theirs")] });
  await widget.produce([secret("theirs")]);
  expect(await find(secret("theirs"))).toEqual(theirs);
  const refusal = { reason: "UpdateFailed", message: expect.stringContaining("not made for this object") };
  expect(await widget.ready()).toMatchObject({ status: "False", ...refusal });
  const events = await api("GET", "/api/v1/namespaces/default/events?fieldSelector=involvedObject.name=polite");
  expect(events.items).toMatchObject([{ type: "Warning", ...refusal }]);

  await api("DELETE", `${SECRETS}/theirs`);
  await expect.poll(widget.ready).toMatchObject({ status: "True" });
});

test("one in another namespace exists only while that Namespace agrees", async () => {
  const widget = await producer("guest");
  const product = secret("visiting", { namespace: "host" });
  const agree = (from: string) =>
    api("PATCH", "/api/v1/namespaces/host", { metadata: { annotations: { [ANNOTATION.acceptFrom]: from } } });
  await widget.produce([product]);
  expect((await widget.ready()).message).toContain("does not exist");
  await api("POST", "/api/v1/namespaces", { metadata: { name: "host" } });
  await expect.poll(async () => (await widget.ready()).message).toContain(ANNOTATION.acceptFrom);
  await agree("other, default");
  await expect.poll(widget.ready).toMatchObject({ status: "True" });
  expect(await find(product)).toBeDefined();
  await agree("other");
  await expect.poll(widget.ready).toMatchObject({ status: "False" });
  expect(await find(product)).toBeUndefined();
});

test("a bad name or key is named without its value, and holds up neither the others nor a release", async () => {
  const widget = await producer("clumsy");
  const products = [secret("../up"), secret("bad-key", { data: { "a b": "made-secret" } }), secret("fine")];
  await widget.produce(products);
  const { message } = await widget.ready();
  expect(message).toMatch(/not a valid name.*data\[a b\]/);
  expect(message + watcher.log()).not.toMatch(new RegExp(`made-secret|${base64("made-secret")}`));
  expect(await find(secret("fine"))).toBeDefined();

  await widget.remove();
  await widget.produce(products, { release: true });
  await expect(widget.read()).rejects.toThrow("404");
});

test("those sealed for an earlier leader are asked for again", async () => {
  const widget = await producer("heir");
  await widget.produce([secret("inherited")], { key: publicPart(await generateSealingKey()) });
  await expect.poll(widget.ready).toMatchObject({ status: "True" });
  expect(await find(secret("inherited"))).toBeDefined();
});

test("none of that logged a warning", expectNoWarning);
