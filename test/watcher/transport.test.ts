/** Google's Pub/Sub client over the watcher's own transport. */
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { gaxios } from "google-auth-library";
import { expect, onTestFinished, test, vi } from "vitest";
import { restPubSub } from "../../watcher/adapters/pubsub.ts";
import { transport } from "../../watcher/adapters/transport.ts";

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

test("a request can be called off while a proxy keeps it waiting for its tunnel", async () => {
  for (const name of ["NO_PROXY", "no_proxy"]) vi.stubEnv(name, "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const deadline = new AbortController();
  const proxy = createServer().on("connect", (_request, socket) => {
    onTestFinished(() => void socket.destroy());
    deadline.abort();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  const options = { url: `https://${host}/`, proxy: `http://${host}`, adapter: transport, signal: deadline.signal };
  await expect(new gaxios.Gaxios().request(options)).rejects.toThrow("aborted");
}, 5000);
