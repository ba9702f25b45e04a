import { cloudtether } from "../../e2e/harness/cli.ts";
import { toYaml } from "../../e2e/harness/manifests.ts";
import { timeBareApply, timeBareWrites } from "../floor.ts";
import { DEFAULT_PARALLELISM, timePeerOnTopics } from "../peer.ts";
import { profiled } from "../processes.ts";
import { against, freshStack, per, SLOW_API, timed, timeToReady, type Figure } from "../support.ts";
import { topics } from "../workloads.ts";

const TOPICS = topics(1_000);
const YAML = toYaml(TOPICS);

async function timeOurs() {
  await using bench = await freshStack(["PubSubTopic"], undefined, SLOW_API);
  const { project, stack } = bench;
  const { result: apply, profile } = await profiled(stack.pid, () => timeToReady(project, TOPICS, YAML));
  const calls = (await project.cloud.calls()).length;
  const plan = await timed(async () => {
    const { code, stdout, stderr } = await cloudtether(project, ["plan", "-n", project.id, "-f", "-"], { input: YAML });
    if (code !== 0) throw new Error(`The plan is not empty:\n${stdout.slice(-1000)}${stderr}`);
  });
  return { apply, profile, calls, plan };
}

export default async function (): Promise<Figure[]> {
  const bare = await timeBareApply(YAML);
  const least = await timeBareWrites(YAML, TOPICS.length);
  const ours = await timeOurs();
  const wide = await timePeerOnTopics(TOPICS, 100, true);
  const tried = [wide, await timePeerOnTopics(TOPICS, 300), await timePeerOnTopics(TOPICS, 1000)];
  const usual = await timePeerOnTopics(TOPICS, DEFAULT_PARALLELISM);
  const [best] = [...tried, usual].toSorted((a, b) => a.apply - b.apply);

  return [
    {
      ...against("1,000 topics to Ready ÷ OpenTofu at its best", ours.apply, best.apply, 0.5),
      note: `Its best was -parallelism=${best.parallelism}. ${ours.profile}`,
    },
    against("1,000 topics to Ready ÷ OpenTofu by default", ours.apply, usual.apply),
    against("1,000 topics to Ready ÷ a bare kubectl apply", ours.apply, bare),
    against("1,000 topics to Ready ÷ the cluster's three writes alone", ours.apply, least),
    against("Those writes alone ÷ OpenTofu at its best", least, best.apply),
    per("1,000 topics: API calls ÷ topics", ours.calls, TOPICS.length, 2),
    against("plan of 1,000 topics ÷ tofu plan -parallelism=100", ours.plan, wide.plan, 0.5),
  ];
}
