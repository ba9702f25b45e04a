/** Google's provider is a client that we did not write, so it checks the simulator, and through that, the engine. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../simulator/server.ts";
import { newWorld } from "../world/world.ts";
import { openTofu, QUICK_POLLS } from "./runner.ts";

const ESTATE = join(import.meta.dirname, "estate");
const WIDE = "-parallelism=30";

test("OpenTofu builds an estate, finds no change, has it adopted with no write, and destroys it", async () => {
  const { url, simulator, close } = await startServer({ timeScale: 0.1 });
  onTestFinished(close);
  const stored = () => simulator.snapshot().resources.filter(({ collection }) => !collection.startsWith("#"));
  simulator.setService("demo-project", "compute.googleapis.com", true);
  const before = new Set(stored().map(({ key }) => key));

  await using tofu = await openTofu({ from: ESTATE, gcpEndpoint: url, settings: QUICK_POLLS });
  await tofu.init();
  await tofu.apply(WIDE);
  await tofu.expectNoChanges(WIDE);

  // The engine works on a copy of the cloud, since it runs on a virtual clock.
  const { user, gcp, advance } = await newWorld({ state: simulator.snapshot() });
  const notification = await tofu.run("output", "-raw", "notification_id");
  await user.apply(readFileSync(join(ESTATE, "objects.yaml"), "utf8").replace("NOTIFICATION_ID", `"${notification}"`));
  await advance(16 * 60_000);
  expect(user.unsettled()).toEqual([]);
  expect(gcp.writes()).toEqual([]);
  expect(user.cluster.ours()).toHaveLength((await tofu.run("state", "list")).trim().split("\n").length);

  await tofu.destroy(WIDE);
  // IAM keeps a deleted role for a while.
  expect(stored().filter(({ key, body }) => !before.has(key) && !body.deleted)).toEqual([]);
  expect(simulator.calls.filter(({ status }) => status >= 400 && status !== 404)).toEqual([]);
});
