/** OpenTofu with Google's provider, against a simulator of its own that is as slow as ours. */
import { startServer } from "../../simulator/server.ts";
import type { Manifest } from "../e2e/harness/manifests.ts";
import { openTofu, type TofuOptions } from "../tofu/runner.ts";
import { API_LATENCY_MS, timed } from "./support.ts";
import { SEED } from "./workloads.ts";

export const DEFAULT_PARALLELISM = 10;

export async function openPeer(files: TofuOptions["files"], settings?: TofuOptions["settings"]) {
  await using parts = new AsyncDisposableStack();
  const { url, simulator, close } = await startServer({ seed: SEED, apiLatencyMs: API_LATENCY_MS });
  parts.defer(close);
  const tofu = parts.use(await openTofu({ files, gcpEndpoint: url, settings }));
  await tofu.init();
  const started = parts.move();
  return { tofu, simulator, [Symbol.asyncDispose]: () => started.disposeAsync() };
}

/** Milliseconds that it takes to create the topics, and then to plan them again. */
export async function timePeerOnTopics(topics: readonly Manifest[], parallelism: number, alsoPlan = false) {
  const declared = topics.map(({ metadata: { name, labels }, spec }) => [
    name,
    { name, labels, message_retention_duration: spec.messageRetentionDuration },
  ]);
  await using peer = await openPeer({
    "main.tf.json": { resource: { google_pubsub_topic: Object.fromEntries(declared) } },
  });
  const flag = `-parallelism=${parallelism}`;
  const apply = await timed(() => peer.tofu.apply(flag));
  return { parallelism, apply, plan: alsoPlan ? await timed(() => peer.tofu.expectNoChanges(flag)) : NaN };
}
