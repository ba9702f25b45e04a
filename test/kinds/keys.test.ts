import { expect, test } from "vitest";
import { instance, object, SQL } from "../world/objects.ts";
import { MINUTE, newWorld } from "../world/world.ts";

const KEYS =
  "iam.googleapis.com/v1/projects/demo-project/serviceAccounts/uploader@demo-project.iam.gserviceaccount.com/keys";
const account = object("IAMServiceAccount", "uploader");
const key = (name, annotations = {}) =>
  object("IAMServiceAccountKey", name, { serviceAccountRef: { name: "uploader" } }, { annotations });
const liveIds = (gcp) =>
  (gcp.get(`${KEYS}?keyTypes=USER_MANAGED`).keys ?? []).map(({ name }) => name.split("/").at(-1)).sort();
const heldId = (user, name) => JSON.parse(user.secret(name)["key.json"]).private_key_id;

test("a key goes to its Secret and nowhere else, and both go with the object", async () => {
  const world = await newWorld();
  const { user, gcp } = world;
  await user.apply([account, key("ci")]);
  expect(liveIds(gcp)).toEqual([heldId(user, "ci")]);
  expect(user.status("IAMServiceAccountKey/ci").privateKey).toBeUndefined();
  const file = user.secret("ci")["key.json"];
  const everything = JSON.stringify([
    world.published,
    world.logs,
    world.database.prepare("SELECT body FROM documents").all(),
  ]);
  for (const form of [JSON.parse(file).private_key.split("\n")[2], btoa(file)]) expect(everything).not.toContain(form);

  await user.delete("IAMServiceAccountKey/ci");
  expect([liveIds(gcp), user.secret("ci")]).toEqual([[], undefined]);
});

test("the Secret can be renamed without a new key", async () => {
  const { user, gcp } = await newWorld();
  await user.apply([account, key("ci")]);
  const file = user.secret("ci")["key.json"];
  await user.apply(key("ci", { "cloudtether.dev/secret-name": "login", "cloudtether.dev/secret-key": "sa.json" }));
  expect([user.secret("login"), user.secret("ci")]).toEqual([{ "sa.json": file }, undefined]);
  expect(liveIds(gcp)).toHaveLength(1);
});

test("a key whose answer is lost is revoked, and no other key is touched", async () => {
  const { user, gcp, advance } = await newWorld();
  await user.apply(account);
  const foreign = (await gcp.change("POST", KEYS, {})).name.split("/").at(-1);
  gcp.simulator.faults.add({ method: "POST", url: "/keys", when: "after" });
  await user.apply([key("ci"), key("backup")]);
  await advance(5 * MINUTE);
  expect(user.unsettled()).toEqual([]);
  expect(liveIds(gcp)).toEqual([foreign, heldId(user, "ci"), heldId(user, "backup")].sort());
});

test("an outsider's key of another algorithm is not taken for one whose create got no answer", async () => {
  const { user, gcp, advance } = await newWorld();
  await user.apply(account);
  gcp.simulator.faults.add({ method: "POST", url: "/keys", status: 503 });
  const spec = { serviceAccountRef: { name: "uploader" }, keyAlgorithm: "KEY_ALG_RSA_1024" };
  await user.apply(object("IAMServiceAccountKey", "ci", spec), { settle: false });
  const foreign = gcp.call("POST", KEYS, {}).body.name.split("/").at(-1);
  await advance(5 * MINUTE);
  expect(liveIds(gcp)).toEqual([foreign, heldId(user, "ci")].sort());
});

test("a client certificate whose answer is lost is made again, with its key in a Secret", async () => {
  const { user, gcp } = await newWorld();
  await user.apply(instance("db"));
  gcp.simulator.faults.add({ method: "POST", url: "/sslCerts", when: "after" });
  await user.apply(object("SQLSSLCert", "app", { instanceRef: { name: "db" }, commonName: "app" }));
  expect(user.unsettled()).toEqual([]);
  expect(gcp.get(`${SQL}/db/sslCerts`).items.map(({ cert }) => cert)).toEqual([user.secret("app")["tls.crt"]]);
  expect(user.secret("app")["tls.key"]).toContain("PRIVATE KEY");
});
