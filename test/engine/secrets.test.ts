import { expect, test } from "vitest";
import { fromSecret, instance, secret, SQL, sqlUser } from "../world/objects.ts";
import { MINUTE, newWorld } from "../world/world.ts";

const app = sqlUser("app", "db", { password: fromSecret("login") });
const passwordsSent = (gcp) => gcp.writes().flatMap(({ body }) => body?.password ?? []);

test("an adopted user gets its password once, and again only when that changes", async () => {
  const { user, gcp, advance } = await newWorld();
  await user.apply(instance("db"));
  await gcp.change("POST", `${SQL}/db/users`, { name: "app", password: "someone else's" });
  await user.apply([secret("login", { password: "first; 'pass' &word" }), app]);
  await advance(16 * MINUTE);
  await user.apply(secret("login", { password: "first; 'pass' &word", unrelated: "x" }));
  await user.apply(secret("login", { password: "second" }));
  expect(passwordsSent(gcp)).toEqual(["first; 'pass' &word", "second"]);
  expect(user.unsettled()).toEqual([]);
});

test.each([
  ["sent again if the change is in doubt", { when: "after", status: 503 }, ["first 200", "second 503", "first 200"]],
  ["not sent again if the change was refused", { when: "before", status: 400 }, ["first 200", "second 400"]],
])("a password that is changed back is %s", async (_what, fault, sent) => {
  const { user, gcp } = await newWorld();
  await user.apply([instance("db"), secret("login", { password: "first" }), app]);
  gcp.simulator.faults.add({ method: "PUT", url: "/users", ...fault });
  await user.apply(secret("login", { password: "second" }), { settle: false });
  await user.apply(secret("login", { password: "first" }));
  // The operation whose answer was lost may still occupy the instance.
  const writes = gcp.writes().filter(({ body, status }) => body?.password && status !== 409);
  expect(writes.map(({ body, status }) => `${body.password} ${status}`)).toEqual(sent);
  expect(user.unsettled()).toEqual([]);
});

test("a missing Secret and a missing key are named, and a deletion needs neither", async () => {
  const { user, gcp } = await newWorld();
  await user.apply([instance("db"), app]);
  expect([user.reason("SQLUser/app"), user.message("SQLUser/app")]).toEqual([
    "DependencyNotFound",
    expect.stringContaining("Secret demo-project/login"),
  ]);
  await user.apply(secret("login", { pass: "x" }));
  expect([user.reason("SQLUser/app"), user.message("SQLUser/app")]).toEqual([
    "DependencyInvalid",
    expect.stringContaining('no key "password"'),
  ]);
  await user.apply(secret("login", { password: "correct horse" }));
  await user.delete(["Secret/login", "SQLUser/app"]);
  expect(gcp.get(`${SQL}/db/users`).items.map(({ name }) => name)).toEqual(["postgres"]);
});

test("a secret is nowhere in the clear, even when Google's error quotes it", async () => {
  const world = await newWorld();
  const password = "correct horse battery";
  world.gcp.simulator.faults.add({
    method: "POST",
    url: "/users",
    status: 400,
    message: `The password ${password} is weak`,
  });
  await world.user.apply([instance("db", { rootPassword: { value: password } }), secret("login", { password }), app]);
  expect(world.user.events("SQLUser/app").map(({ message }) => message)).toContainEqual(
    expect.stringContaining("The password (secret) is weak"),
  );
  const everything = JSON.stringify([
    world.published,
    world.logs,
    world.database.prepare("SELECT body FROM documents").all(),
  ]);
  for (const form of [password, btoa(password)]) expect(everything).not.toContain(form);
});

test.each([
  ["goes", {}, []],
  ["stays if the spec gives it a password", { rootPassword: { value: "correct horse" } }, ["root"]],
])("MySQL's own root %s", async (_what, spec, users) => {
  const { user, gcp } = await newWorld();
  await user.apply(instance("db", { databaseVersion: "MYSQL_8_0", ...spec }));
  expect((gcp.get(`${SQL}/db/users`).items ?? []).map(({ name }) => name)).toEqual(users);
});

test("a new root password goes to the engine's administrator", async () => {
  const { user, gcp } = await newWorld();
  await user.apply(instance("db", { rootPassword: { value: "first-one" } }));
  await user.apply(instance("db", { rootPassword: { value: "second-one" } }));
  expect(gcp.writes().at(-1)).toMatchObject({
    url: expect.stringContaining("/users?name=postgres"),
    body: { password: "second-one" },
  });
  expect(user.unsettled()).toEqual([]);
});

test("a MySQL user with no host is its own account, beside the same name on another host", async () => {
  const { user, gcp } = await newWorld();
  const onHost = sqlUser("inner", "db", { resourceID: "app", host: "10.%", password: { value: "inner-one" } });
  await user.apply([instance("db", { databaseVersion: "MYSQL_8_0" }), onHost]);
  await user.apply(sqlUser("app", "db", { password: { value: "outer-one" } }));
  expect(user.unsettled()).toEqual([]);
  expect(gcp.get(`${SQL}/db/users`).items).toHaveLength(2);
  expect(gcp.writes().filter(({ method }) => method === "PUT")).toEqual([]);
});
