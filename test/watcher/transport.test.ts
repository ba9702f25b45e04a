/** Google's Pub/Sub client over the watcher's own transport. */
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { restPubSub } from "../../watcher/adapters/pubsub.ts";

const NAMES = { topic: "projects/demo/topics/changes", subscription: "projects/demo/subscriptions/results" };
const { signal } = new AbortController();

async function pubsubThat(answers: RequestListener) {
  const server = createServer(answers);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return restPubSub({ ...NAMES, emulatorHost: `127.0.0.1:${(server.address() as AddressInfo).port}` });
}

test.each([JSON.stringify({ error: { message: "no such topic" } }), "no such topic"])(
  "a refusal says why: %s",
  async (body) => {
    const pubsub = await pubsubThat((_request, response) => response.writeHead(404).end(body));
    await expect(pubsub.publish(["change"], signal)).rejects.toThrow("no such topic");
  },
);

test("an answer that is cut short is a failure", async () => {
  const pubsub = await pubsubThat((_request, response) => response.write("{", () => response.destroy()));
  await expect(pubsub.publish(["change"], signal)).rejects.toThrow("aborted");
});

test("the end of a term fails the requests under way and any that follow, and not the process", async () => {
  const term = new AbortController();
  const pubsub = await pubsubThat(() => term.abort());
  await expect(pubsub.pull(1, term.signal)).rejects.toThrow("aborted");
  await expect(pubsub.acknowledge(["1"], term.signal)).rejects.toThrow("aborted");
});
