import { expect, test } from "vitest";
import { sqlInstance } from "../e2e/harness/manifests.ts";
import { MINUTE, newWorld } from "../world/world.ts";

const instance = (name: string) => sqlInstance(name, {}, { namespace: "demo-shop" });
/** An instance then takes about ten minutes to create. */
const SLOW = { timeScale: 200, quotas: true };

/** Creates an instance, and says how its operation was followed. */
async function create({ user, gcp, advance }, name: string) {
  await user.apply([instance(name)], { settle: false });
  const { id, startTime, endTime } = gcp.simulator.operations.at(-1);
  await advance(15 * MINUTE);
  const polls = gcp.calls.filter(({ url }) => url.endsWith(`/operations/${id}`));
  const noticedAt = polls.find(({ time }) => time >= endTime).time;
  return { polls: polls.length, length: endTime - startTime, lateness: (noticedAt - endTime) / (endTime - startTime) };
}

test("the first long operation is noticed within a tenth of its length, and later ones sooner and with few polls", async () => {
  const world = await newWorld(SLOW);
  expect((await create(world, "first")).lateness).toBeLessThan(0.1);
  expect((await create(world, "second")).lateness).toBeLessThan(0.05);
  for (const name of ["third", "fourth", "fifth"]) {
    const { polls, lateness } = await create(world, name);
    expect(polls).toBeLessThanOrEqual(20);
    expect(lateness).toBeLessThan(0.05);
  }
  expect(world.user.unsettled()).toEqual([]);
});

test("an operation that takes far longer than those before it is still noticed within a tenth of its length", async () => {
  const world = await newWorld({ timeScale: 20 });
  await create(world, "quick");
  world.gcp.simulator.faults.set({ rules: [{ method: "POST", when: "slow", delayMs: 10 * MINUTE }] });
  const { length, lateness } = await create(world, "slow");
  expect(length).toBeGreaterThan(10 * MINUTE);
  expect(lateness).toBeLessThan(0.1);
});

async function quickAfterSlow(slowOnes: number) {
  const world = await newWorld({ timeScale: 20 });
  world.gcp.simulator.faults.set({ rules: [{ method: "POST", when: "slow", delayMs: 10 * MINUTE, times: slowOnes }] });
  for (let made = 0; made < slowOnes; made++) await create(world, `slow-${made}`);
  return create(world, "quick");
}

test("one slow operation does not delay the notice of the next quick one", async () => {
  expect((await quickAfterSlow(1)).lateness).toBeLessThan(0.05);
});

test("several slow operations delay it by two minutes at most", async () => {
  const { length, lateness } = await quickAfterSlow(3);
  expect(lateness * length).toBeLessThanOrEqual(2 * MINUTE);
});

test("the time that a poll takes is not added to the wait for the next", async () => {
  async function pollsTaking(latency: number) {
    const world = await newWorld({ timeScale: 20, quotas: true });
    const { google } = world.engine;
    world.engine.google = async (request) => {
      const response = await google(request);
      if (request.url.includes("/operations/")) await world.advance(latency);
      return response;
    };
    return (await create(world, "main")).polls;
  }
  expect(await pollsTaking(300)).toBe(await pollsTaking(0));
});
