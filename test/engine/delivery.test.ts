import { expect, test, vi } from "vitest";
import { database, fromSecret, instance, object, PUBSUB, secret, SQL, sqlUser, topic } from "../world/objects.ts";
import { MINUTE, newWorld } from "../world/world.ts";

test("a late or repeated message undoes nothing, and revives nothing", async () => {
  const { user, gcp } = await newWorld();
  user.cluster.put(topic("orders", {}, { labels: { stage: "old" } }));
  const late = await user.cluster.changes();
  await user.apply(topic("orders", {}, { labels: { stage: "new" } }));
  await user.send([...late, ...late]);
  expect(gcp.get(`${PUBSUB}/topics/orders`).labels.stage).toBe("new");
  await user.delete("PubSubTopic/orders");
  await user.send(late);
  expect(gcp.get(`${PUBSUB}/topics/orders`)).toBeUndefined();
});

test("a restarted watcher causes no call, and gets a status that it missed", async () => {
  const { user, gcp } = await newWorld();
  await user.apply([
    instance("db"),
    secret("login", { password: "correct horse" }),
    sqlUser("app", "db", { password: fromSecret("login") }),
  ]);
  const calls = gcp.calls.length;
  user.get("SQLUser/app").status = undefined;
  await user.announce({ all: true });
  expect([user.reason("SQLUser/app"), gcp.calls.length]).toEqual(["UpToDate", calls]);
});

test("the sweep makes up for lost tasks", async () => {
  const { user, dropTasks, advance } = await newWorld();
  await user.apply([instance("db"), database("orders", "db")], { settle: false });
  expect(dropTasks()).not.toEqual([]);
  await advance(2 * MINUTE);
  expect(user.unsettled()).toEqual([]);
});

test("a create whose answer is lost is found again, and is still ours to delete", async () => {
  const { user, gcp } = await newWorld();
  gcp.simulator.faults.add({ method: "POST", when: "after" });
  await user.apply(instance("db"));
  expect(user.unsettled()).toEqual([]);
  expect(gcp.writes()).toHaveLength(1);
  await user.delete("SQLInstance/db");
  expect(gcp.get(`${SQL}/db`)).toBeUndefined();
});

test.each([0, 1, 2])("an id that Google chose is not lost with read %i of the store after the create", async (nth) => {
  const { engine, user, gcp, advance } = await newWorld();
  const channels = () => gcp.get("monitoring.googleapis.com/v3/projects/demo-project/notificationChannels");
  const { get } = engine.store;
  let reads = 0;
  engine.store.get = (...args) =>
    gcp.writes().length > 0 && reads++ === nth ? Promise.reject(new Error("The store is away")) : get(...args);

  const spec = { type: "email", labels: { email_address: "ops@example.com" } };
  await user.apply(object("MonitoringNotificationChannel", "ops", spec)).catch(() => undefined);
  await advance(16 * MINUTE);
  expect([reads > nth, user.unsettled(), channels().notificationChannels.length]).toEqual([true, [], 1]);

  await user.delete("MonitoringNotificationChannel/ops");
  expect(channels().notificationChannels ?? []).toEqual([]);
});

test("a create whose operation fails is reported and tried again", async () => {
  const { user, gcp } = await newWorld();
  gcp.simulator.faults.add({ method: "POST", when: "operation", status: 400, message: "No capacity in the zone" });
  await user.apply(instance("db"));
  expect(user.events("SQLInstance/db").find(({ type }) => type === "Warning").message).toContain(
    "No capacity in the zone",
  );
  expect(user.unsettled()).toEqual([]);
});

test("a passing fault in a drift check does not disturb the status", async () => {
  const { user, gcp, advance } = await newWorld();
  await user.apply(topic("orders"));
  gcp.simulator.faults.add({ times: 2 });
  await advance(16 * MINUTE);
  expect([gcp.failures().length, user.cluster.statusWrites]).toEqual([2, 1]);
});

test("a disabled API is named with the command that enables it", async () => {
  const { user, gcp, advance } = await newWorld();
  gcp.simulator.setService("demo-project", "pubsub.googleapis.com", false);
  await user.apply(topic("orders"));
  expect(user.message("PubSubTopic/orders")).toMatch(/gcloud services enable pubsub.googleapis.com --project \S+$/);
  gcp.simulator.setService("demo-project", "pubsub.googleapis.com", true);
  await advance(MINUTE);
  expect(user.unsettled()).toEqual([]);
});

/** An object that a later watcher finds replaced by another of its name, with that watcher's first two messages. */
async function replaced() {
  const world = await newWorld();
  const { cluster } = world.user;
  await world.user.apply(topic("orders"));
  const [stale] = await cluster.changes({ all: true });
  cluster.vanish("PubSubTopic/orders");
  cluster.put(topic("orders"));
  const inLaterTerm = (change) => ({ ...change, order: { ...change.order, epoch: 2 } });
  const [announcement, inventory] = [...(await cluster.changes()), cluster.inventory()].map(inLaterTerm);
  return { ...world, stale, announcement, inventory };
}

test("an inventory that overtakes the announcement of a successor does not hide it", async () => {
  const { user, announcement, inventory } = await replaced();
  for (const change of [inventory, announcement]) await user.send([change]);
  expect(user.unsettled()).toEqual([]);
});

test("an inventory does not abandon a successor that is stored while it is being taken", async () => {
  const { engine, user, announcement, inventory, advance, gcp } = await replaced();
  const { query } = engine.store;
  engine.store.query = async function* (collection, filter) {
    const found = await Array.fromAsync(query(collection, filter));
    if (filter.field === "cluster") await user.send([announcement]);
    yield* found;
  };
  await user.send([inventory]);
  engine.store.query = query;
  await gcp.change("DELETE", `${PUBSUB}/topics/orders`);
  await advance(30 * MINUTE);
  expect(gcp.get(`${PUBSUB}/topics/orders`)).toBeDefined();
});

test("an object whose announcement comes after the inventory is abandoned once the watcher finds it absent", async () => {
  const { user, gcp, advance } = await newWorld();
  const { cluster } = user;
  cluster.put(topic("orders"));
  const [announcement] = await cluster.changes();
  const absent = { ...cluster.vanish("PubSubTopic/orders"), type: "absent" };
  for (const change of [cluster.inventory(), announcement, absent]) await user.send([change]);
  expect(gcp.get(`${PUBSUB}/topics/orders`)).toBeDefined();

  await gcp.change("DELETE", `${PUBSUB}/topics/orders`);
  await advance(30 * MINUTE);
  expect(gcp.get(`${PUBSUB}/topics/orders`)).toBeUndefined();
});

test.each(["before", "after"])("word that an object is absent spares a successor announced %s it", async (when) => {
  const { user, gcp, advance } = await newWorld();
  const { cluster } = user;
  cluster.put(topic("orders"));
  const gone = cluster.vanish("PubSubTopic/orders");
  cluster.put(topic("orders"));
  const [successor] = await cluster.changes();
  const absent = { ...gone, type: "absent", order: cluster.inventory().order };
  for (const change of when === "before" ? [successor, absent] : [absent, successor]) await user.send([change]);

  await gcp.change("DELETE", `${PUBSUB}/topics/orders`);
  await advance(30 * MINUTE);
  expect(gcp.get(`${PUBSUB}/topics/orders`)).toBeDefined();
});

test("an earlier term's message does not revive what an inventory found gone", async () => {
  const { user, gcp, inventory, stale } = await replaced();
  await user.send([inventory]);
  gcp.calls.length = 0;
  await user.send([stale]);
  expect(gcp.calls).toEqual([]);
});

test("a result that a watcher lacks is still sent if the first try fails", async () => {
  const { engine, user } = await newWorld();
  await user.apply(topic("orders"));
  delete user.get("PubSubTopic/orders").status;
  const changes = await user.cluster.changes({ all: true });
  vi.spyOn(engine.bus, "publish").mockRejectedValueOnce(new Error("Pub/Sub is down"));
  await expect(user.send(changes)).rejects.toThrow("Pub/Sub is down");
  await user.send(changes);
  expect(user.unsettled()).toEqual([]);
});
