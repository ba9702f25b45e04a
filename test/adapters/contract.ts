/** What the engine relies on from the ports. Each set of adapters runs all of it. */
import { randomUUID } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import type { Task } from "../../shared/messages/task.ts";
import type { Bus } from "../../shared/ports/bus.ts";
import type { Scheduler } from "../../shared/ports/scheduler.ts";
import type { Document, Filter, Store } from "../../shared/ports/store.ts";

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
export const taskFor = (digit: number): Task => ({ format: 1, key: String(digit).repeat(32) });

/** A fresh collection. */
export function collectionIn(store: Store) {
  const collection = `c${randomUUID()}`;
  const write = (id: string, document: Partial<Document> | undefined, expect?: string) => ({
    collection,
    id,
    document: document && { body: {}, index: {}, ...document },
    expect,
  });
  return {
    collection,
    write,
    get: (id: string) => store.get(collection, id),
    put: async (...args: Parameters<typeof write>) => (await store.commit([write(...args)]))?.[0],
    find: (filter: Filter) => Array.fromAsync(store.query(collection, filter), ({ id }) => id),
  };
}

export function storeContract(store: () => Store) {
  describe("the store", () => {
    test("gives back any JSON, with the version that the commit gave", async () => {
      const { get, put } = collectionIn(store());
      const deep = JSON.parse(`${'{"a":'.repeat(40)}1${"}".repeat(40)}`);
      const body = { "": 1, __name__: [[1], [null]], "a.b/c": "é\u0000😀", deep };
      expect(await get("a")).toBeUndefined();
      const version = await put("a", { body: { ...body, dropped: undefined } });
      expect(await get("a")).toStrictEqual({ id: "a", body, version });
    });

    test("keeps ids apart, whatever their characters", async () => {
      const { get, put, find } = collectionIn(store());
      const ids = ["a/b", "a%2Fb", ".", "..", "%2E", "__x__", "é ü", "A", "a", "'; DROP TABLE documents; --"];
      for (const id of ids) await put(id, { body: { id }, index: { all: "yes" } });
      for (const id of ids) expect(await get(id)).toMatchObject({ id, body: { id } });
      expect((await find({ field: "all", equals: "yes" })).sort()).toEqual(ids.toSorted());
    });

    test("refuses every write whose expectation is wrong", async () => {
      const { get, put } = collectionIn(store());
      const stale = await put("a", { body: { n: 1 } });
      const current = await put("a", { body: { n: 2 } }, stale);
      for (const wrong of [undefined, stale]) {
        expect(await put("a", { body: { n: 3 } }, wrong)).toBeUndefined();
        expect(await put("a", undefined, wrong)).toBeUndefined();
      }
      expect(await get("a")).toEqual({ id: "a", body: { n: 2 }, version: current });
    });

    test("never honours a version from before a deletion", async () => {
      const { get, put } = collectionIn(store());
      const first = await put("a", {});
      expect(await put("a", undefined, first)).toBeDefined();
      expect(await put("a", {}, first)).toBeUndefined();
      expect(await put("a", undefined, first)).toBeUndefined();
      expect(await get("a")).toBeUndefined();
      expect(await put("a", {})).toBeDefined();
      expect(await put("a", {}, first)).toBeUndefined();
    });

    test("can assert that a document is absent by deleting it", async () => {
      expect(await collectionIn(store()).put("a", undefined)).toBeDefined();
    });

    test("lets one of many racing writers win, even when they change nothing", async () => {
      const { get, put } = collectionIn(store());
      const race = async (version?: string) =>
        (await Promise.all(Array.from({ length: 8 }, () => put("a", {}, version)))).filter(Boolean);
      const created = await race();
      expect(created).toHaveLength(1);
      expect(await race(created[0])).toEqual([(await get("a"))?.version]);
    });

    test("applies all of a commit or none of it", async () => {
      const { get, put, write, find } = collectionIn(store());
      const version = await put("old", {});
      const fresh = write("new", { index: { state: "new" } });
      expect(await store().commit([fresh, write("old", {})])).toBeUndefined();
      expect(await get("new")).toBeUndefined();
      expect(await find({ field: "state", equals: "new" })).toEqual([]);

      const versions = await store().commit([write("old", undefined, version), fresh]);
      expect(versions).toEqual([expect.any(String), (await get("new"))?.version]);
      expect(await get("old")).toBeUndefined();
      expect(await store().commit([])).toEqual([]);
    });

    test("names a document that is too large, or written twice", async () => {
      const { put, write } = collectionIn(store());
      await expect(put("big", { body: { text: "x".repeat(2 ** 20) } })).rejects.toThrow(/big takes \d+ bytes/);
      await expect(store().commit([write("a", {}), write("a", {})])).rejects.toThrow(/a twice/);
      expect(await put("large", { body: { text: "x".repeat(1_000_000) } })).toBeDefined();
    });

    test("tells a value from a longer one, from a list and from another collection's", async () => {
      const { put, find } = collectionIn(store());
      await put("value", { index: { "on.x": "a" } });
      await put("longer", { index: { "on.x": "ab" } });
      await put("list", { index: { "on.x": ["a", "b", "a"] } });
      await put("empty", { index: { "on.x": [] }, body: { "on.x": "a" } });
      await collectionIn(store()).put("elsewhere", { index: { "on.x": "a" } });
      expect(await find({ field: "on.x", equals: "a" })).toEqual(["value"]);
      expect(await find({ field: "on.x", containsAny: ["a"] })).toEqual(["list"]);
      expect(await find({ field: "on.x", from: "", below: "z" })).toEqual(["value", "longer"]);
    });

    test("finds each list that holds any of many values, once", async () => {
      const { put, find } = collectionIn(store());
      const values = Array.from({ length: 70 }, (_, n) => `v${n}`);
      await put("all", { index: { waits: values } });
      await put("last", { index: { waits: ["v69"] } });
      await put("none", { index: { waits: ["v70"] } });
      expect((await find({ field: "waits", containsAny: values })).sort()).toEqual(["all", "last"]);
      expect(await find({ field: "waits", containsAny: [] })).toEqual([]);
    });

    test("gives each of many who ask at once their own answer, whether there are few matches or many", async () => {
      const { write, get, find } = collectionIn(store());
      const ids = Array.from({ length: 120 }, (_, at) => `d${at}`);
      await store().commit(ids.map((id) => write(id, { body: { id }, index: { uses: [id, `${id}+`, "all"] } })));
      const using = (...containsAny: string[]) => find({ field: "uses", containsAny });

      const [many, none, ...few] = await Promise.all([
        using("all", "d1"),
        using("nothing"),
        ...ids.map((id) => using(id, `${id}+`)),
      ]);
      expect([many.toSorted(), none, few]).toEqual([ids.toSorted(), [], ids.map((id) => [id])]);
      const asked = ["d7", "absent", ...ids];
      const read = await Promise.all(asked.map(get));
      expect(read.map((stored) => stored?.body.id ?? "absent")).toEqual(asked);
    });

    test("finds a range in order, with its start and without its end", async () => {
      const { put, find } = collectionIn(store());
      for (const [id, due] of Object.entries({ a: "4", b: "3", c: "2", d: "1" })) await put(id, { index: { due } });
      expect(await find({ field: "due", from: "2", below: "4" })).toEqual(["c", "b"]);
    });

    test("forgets index values that were replaced or deleted", async () => {
      const { put, find } = collectionIn(store());
      const first = await put("a", { index: { state: "old", waits: ["x"] } });
      const second = await put("a", { index: { state: "new" } }, first);
      expect(await find({ field: "waits", containsAny: ["x"] })).toEqual([]);
      expect(await find({ field: "state", equals: "old" })).toEqual([]);
      expect(await find({ field: "state", equals: "new" })).toEqual(["a"]);
      await put("a", undefined, second);
      await put("a", {});
      expect(await find({ field: "state", equals: "new" })).toEqual([]);
    });

    test.each<Filter>([
      { field: "due", equals: "1" },
      { field: "due", from: "0", below: "2" },
      { field: "waits", containsAny: ["x"] },
    ])("visits each of many matches once while the caller rewrites some: %o", async (filter) => {
      const { collection, write, put } = collectionIn(store());
      const ids = Array.from({ length: 450 }, (_, n) => String(n).padStart(3, "0"));
      await store().commit(ids.map((id) => write(id, { index: { due: "1", waits: ["x"] } })));
      const seen = [];
      for await (const { id, version } of store().query(collection, filter)) {
        seen.push(id);
        if (id.endsWith("99")) expect(await put(id, undefined, version)).toBeDefined();
      }
      expect(seen).toEqual(ids);
    });

    test("keeps a document until it expires", async () => {
      const { get, put } = collectionIn(store());
      const version = await put("a", { expireAt: Date.now() + 3_600_000 });
      expect(await get("a")).toMatchObject({ version });
    });
  });
}

export interface BusUnderTest {
  bus: Bus;
  /** `HOST:PORT` of Pub/Sub's REST API. */
  host: string;
  subscribe(subscription: string, topic: string, push?: (body: unknown) => Promise<number>): Promise<void>;
}

export function busContract(subject: () => BusUnderTest) {
  const named = (type: string) => `projects/demo-project/${type}/n${randomUUID()}`;
  const encode = (message: unknown) => Buffer.from(JSON.stringify(message)).toString("base64");
  const call = (name: string, verb: string, body: object) =>
    fetch(`http://${subject().host}/v1/${name}:${verb}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const pull = async (name: string) => (await (await call(name, "pull", { maxMessages: 10 })).json()).receivedMessages;

  describe("the bus", () => {
    test("gives each subscription of a topic its own copy, with the attributes", async () => {
      const [topic, subscriptions] = [named("topics"), [named("subscriptions"), named("subscriptions")]];
      for (const subscription of subscriptions) await subject().subscribe(subscription, topic);
      await subject().bus.publish(topic, { hello: "wörld" }, { kind: "greeting" });
      for (const subscription of subscriptions) {
        expect(await pull(subscription)).toMatchObject([
          { message: { data: encode({ hello: "wörld" }), attributes: { kind: "greeting" } } },
        ]);
      }
    });

    test("answers a waiting pull, and brings back only what was not acknowledged", async () => {
      const [topic, subscription] = [named("topics"), named("subscriptions")];
      await subject().subscribe(subscription, topic);
      const waiting = pull(subscription);
      await subject().bus.publish(topic, "done");
      const [done] = await waiting;
      await subject().bus.publish(topic, "refused");
      const [refused] = await pull(subscription);

      await call(subscription, "acknowledge", { ackIds: [done.ackId] });
      await call(subscription, "modifyAckDeadline", { ackIds: [done.ackId, refused.ackId], ackDeadlineSeconds: 0 });
      expect(await pull(subscription)).toMatchObject([{ message: { data: encode("refused") } }]);
    });

    test("pushes what is published over REST, again after a failure", async () => {
      const [topic, subscription] = [named("topics"), named("subscriptions")];
      const handler = vi.fn().mockResolvedValueOnce(500).mockResolvedValue(204);
      await subject().subscribe(subscription, topic, handler);
      const { messageIds } = await (await call(topic, "publish", { messages: [{ data: encode(1) }] })).json();
      const body = { subscription, message: { data: encode(1), messageId: messageIds[0] } };
      await eventually(() => expect(handler.mock.calls).toMatchObject([[body], [body]]));
    });

    test("refuses a topic or subscription that does not exist, and an empty message", async () => {
      await expect(subject().bus.publish(named("topics"), {})).rejects.toThrow(/topic/i);
      expect((await call(named("subscriptions"), "pull", { maxMessages: 1 })).status).toBe(404);
      const topic = named("topics");
      await subject().subscribe(named("subscriptions"), topic);
      expect((await call(topic, "publish", { messages: [{}] })).status).toBe(400);
    });
  });
}

/** `start` gives a fresh scheduler that calls `handler`. */
export function schedulerContract(start: (handler: (body: unknown) => Promise<number>) => Promise<Scheduler>) {
  describe("the scheduler", () => {
    test("runs a task when it is due, and holds a later one without holding up the rest", async () => {
      const ran = new Map<string, number>();
      const scheduler = await start(async (body) => {
        ran.set(JSON.stringify(body), Date.now());
        return 204;
      });
      const due = Date.now() + 300;
      const timer = { ...taskFor(2), due };
      await scheduler.schedule(taskFor(1), Date.now() + 90 * 24 * 3_600_000);
      await scheduler.schedule(timer, due);
      await scheduler.schedule(taskFor(3));
      await scheduler.schedule(taskFor(4), 1000);
      const expected = [timer, taskFor(3), taskFor(4)].map((task) => JSON.stringify(task));
      await eventually(() => expect([...ran.keys()].sort()).toEqual(expected));
      expect(ran.get(JSON.stringify(timer))).toBeGreaterThanOrEqual(due);
    });

    test("runs a task again until it succeeds", async () => {
      const handler = vi.fn().mockResolvedValueOnce(500).mockResolvedValueOnce(409).mockResolvedValue(204);
      await (await start(handler)).schedule(taskFor(1));
      await eventually(() => expect(handler.mock.calls).toEqual([[taskFor(1)], [taskFor(1)], [taskFor(1)]]));
    });

    test("runs a task twice if it is scheduled twice", async () => {
      const handler = vi.fn().mockResolvedValue(204);
      const scheduler = await start(handler);
      await Promise.all([scheduler.schedule(taskFor(1)), scheduler.schedule(taskFor(1))]);
      await eventually(() => expect(handler).toHaveBeenCalledTimes(2));
    });
  });
}
