import { DEFAULT_PARALLELISM, timePeerOnTopics } from "../peer.ts";
import { profiled } from "../processes.ts";
import { against, freshStack, SLOW_API, timeToReady, type Figure } from "../support.ts";
import { topics } from "../workloads.ts";

const TOPICS = topics(1_000);

async function timeOurs() {
  await using bench = await freshStack(["PubSubTopic"], undefined, [...SLOW_API, "--emulators"]);
  return await profiled(bench.stack.pid, () => timeToReady(bench.project, TOPICS));
}

export default async function (): Promise<Figure[]> {
  const { result, profile } = await timeOurs();
  const peer = await timePeerOnTopics(TOPICS, DEFAULT_PARALLELISM);
  return [
    { ...against("1,000 topics on the emulators ÷ OpenTofu by default", result, peer.apply, 0.5), note: profile },
  ];
}
