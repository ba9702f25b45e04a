/** A private network with Cloud SQL in it, beside a load balancer, up and then down. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { FaultPlan } from "../../../simulator/core/faults.ts";
import { fraction } from "../../../simulator/core/random.ts";
import type { Operation } from "../../e2e/harness/cloud.ts";
import type { Project } from "../../e2e/harness/project.ts";
import { QUICK_POLLS } from "../../tofu/runner.ts";
import { manifestsOf } from "../../world/cluster.ts";
import { openPeer } from "../peer.ts";
import { against, freshStack, SLOW_API, timed, timeToReady, type Figure } from "../support.ts";
import { SEED } from "../workloads.ts";

const text = (file: string) => readFileSync(join(import.meta.dirname, "..", file), "utf8");
const YAML = text("graph.yaml");
const RESOURCES = manifestsOf(YAML);
/** Part of the URL of each call that starts an operation. A call takes the first that fits and is not used up. */
const STARTERS = [
  ...["/connections", "/databases", "/users", "/instances", "/instances", "/networks", "/addresses"],
  ...["/healthChecks", "/backendServices", "/urlMaps", "/targetHttpProxies", "/forwardingRules"],
];
const STAGGER_MS = 3000;
const WAYS = ["up", "down"] as const;
type Way = (typeof WAYS)[number];

/**
 * The simulator's own operations take three seconds at most, and Google's take longer. So each gets 5 to 15 s more, the
 * same for us and the peers. One length for all could be the best or the worst case for whoever polls at a fixed rate.
 */
const slower = (way: Way) => ({
  rules: STARTERS.map((url, index) => ({
    url,
    when: "slow" as const,
    delayMs: 5000 + Math.round(fraction(`${SEED} ${way} ${index}`) * 10_000),
  })),
});

/**
 * The graph is two chains. The replica, database and user each occupy the primary, which takes one operation at a time,
 * so they are links of one chain too.
 */
function criticalPath(operations: readonly Operation[]) {
  // A needless operation would lengthen the path and flatter the one who made it.
  if (operations.length !== RESOURCES.length) {
    throw new Error(
      `${RESOURCES.length} operations are needed, but these ran:\n${operations.map(({ type, target }) => `${type} ${target}`).join("\n")}`,
    );
  }
  const chains = Object.values(Object.groupBy(operations, ({ target }) => String(target.endsWith("/web"))));
  return Math.max(
    ...chains.map((chain) => chain.reduce((sum, { startTime, endTime }) => sum + endTime - startTime, 0)),
  );
}

interface Contestant extends Record<Way, () => Promise<number>> {
  slowDown: (faults: FaultPlan) => unknown;
  operations: () => Promise<Operation[]>;
}

async function phase(contestant: Contestant, way: Way) {
  await contestant.slowDown(slower(way));
  const before = (await contestant.operations()).length;
  const elapsed = await contestant[way]();
  const path = criticalPath((await contestant.operations()).slice(before));
  return { elapsed, path, added: elapsed - path };
}

async function upAndDown(contestant: Contestant) {
  return { up: await phase(contestant, "up"), down: await phase(contestant, "down") };
}

const cloudtether = (project: Project): Contestant => ({
  slowDown: (faults) => project.cloud.call("POST", "_faults", faults),
  operations: () => project.cloud.call("GET", "_operations"),
  up: () => timeToReady(project, RESOURCES, YAML),
  down: () => timed(() => project.kubectl(["delete", "-f", "-"], YAML)),
});

const peer = ({ tofu, simulator }: Awaited<ReturnType<typeof openPeer>>): Contestant => ({
  slowDown: (faults) => simulator.faults.set(faults),
  operations: () => Promise.resolve(simulator.operations),
  up: () => timed(() => tofu.apply("-parallelism=100")),
  down: () => timed(() => tofu.destroy("-parallelism=100")),
});

export default async function (): Promise<Figure[]> {
  await using bench = await freshStack(
    RESOURCES.map(({ kind }) => kind),
    undefined,
    SLOW_API,
  );
  const files = { "main.tf": text("graph.tf") };
  // Its own label would cost it a further operation.
  const unlabelled = { add_terraform_attribution_label: false };
  await using usualPeer = await openPeer(files, unlabelled);
  await using quickPeer = await openPeer(files, { ...unlabelled, ...QUICK_POLLS });
  // All mostly wait, so they run side by side. Each starts while the first operations of the others run.
  const [ours, quick, usual] = await Promise.all(
    [cloudtether(bench.project), peer(quickPeer), peer(usualPeer)].map((each, place) =>
      sleep(place * STAGGER_MS, each).then(upAndDown),
    ),
  );
  return WAYS.flatMap((way) => {
    const { elapsed, path, added } = ours[way];
    const name = `A slow graph, ${way}`;
    return [
      against(`${name} ÷ its critical path`, elapsed, path, 1.1),
      against(`${name}: time added ÷ OpenTofu's, polling by default`, added, usual[way].added, 0.5),
      against(`${name}: time added ÷ OpenTofu's, polling every 200 ms`, added, quick[way].added),
    ];
  });
}
