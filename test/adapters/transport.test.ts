import { expect, onTestFinished, test, vi } from "vitest";
import { createTransport, routeOf } from "../../shared/adapters/transport.ts";
import { listen } from "./support.ts";

const url = "https://pubsub.googleapis.com/v1/projects/p/topics/t";

async function answering(status: number, text: string, headers = {}) {
  const requests: { method?: string; url?: string; headers: object; body: string; port?: number }[] = [];
  const endpoint = await listen((request, body, response) => {
    const { method, url, socket } = request;
    requests.push({ method, url, headers: request.headers, body, port: socket.remotePort });
    response.writeHead(status, headers).end(text);
  });
  return { requests, call: createTransport({ endpoint: `${endpoint}/` }) };
}

test("a call reaches the endpoint with its path untouched, and without credentials", async () => {
  const { call, requests } = await answering(200, '{"name": "é"}');
  const path = "storage.googleapis.com/b/x/o/a%2Fb/%2E%2E/..//c:verb?mask=a%2Cb&q='x'";
  const response = await call({ method: "PATCH", url: `https://${path}`, body: { a: "ü" } });
  expect(response).toEqual({ status: 200, body: { name: "é" } });
  expect(requests).toMatchObject([
    { method: "PATCH", url: `/${path}`, body: '{"a":"ü"}', headers: { "content-type": "application/json" } },
  ]);
  expect(requests[0].headers).not.toHaveProperty("authorization");
});

test("calls share connections", async () => {
  const { call, requests } = await answering(200, "{}");
  for (let n = 0; n < 10; n++) await call({ method: "GET", url });
  expect(new Set(requests.map(({ port }) => port)).size).toBeLessThanOrEqual(2);
});

test.each([
  [204, "", {}],
  [503, '{"error": {"code": 503}}', { error: { code: 503 } }],
  [302, "", {}],
])("an answer of %i is given as it is, after one attempt", async (status, text, body) => {
  const { call, requests } = await answering(status, text, { location: "/elsewhere" });
  expect(await call({ method: "DELETE", url })).toEqual({ status, body });
  expect(requests).toHaveLength(1);
});

test.each([
  [502, 502],
  [429, 429],
  [200, 502],
  [404, 502],
])("a proxy's page with status %i is an error %i, never a resource or its absence", async (sent, code) => {
  const { call } = await answering(sent, "<h1>Proxy\n  says no</h1>");
  expect(await call({ method: "GET", url })).toEqual({
    status: code,
    body: { error: { code, message: `HTTP ${sent} without a JSON object: <h1>Proxy says no</h1>` } },
  });
});

test("a call that is cut off throws", async () => {
  const endpoint = await listen((request) => request.socket.destroy());
  await expect(createTransport({ endpoint })({ method: "GET", url })).rejects.toThrow("socket hang up");
});

test("an answer that is cut off throws, and is never taken for a whole one", async () => {
  const endpoint = await listen(({ socket }, _body, response) => response.write("{}", () => socket.destroy()));
  await expect(createTransport({ endpoint })({ method: "GET", url })).rejects.toThrow("aborted");
});

test.each(["POST", "DELETE"] as const)("a %s states the length of its body", async (method) => {
  const { call, requests } = await answering(200, "{}");
  await call({ method, url, body: { a: "ü" } });
  expect(requests).toMatchObject([{ body: '{"a":"ü"}', headers: { "content-length": "10" } }]);
});

test("a POST with no body says so, since Google refuses one of unknown length", async () => {
  const { call, requests } = await answering(200, "{}");
  await call({ method: "POST", url });
  expect(requests).toMatchObject([{ headers: { "content-length": "0" } }]);
});

test("a call that is never answered is given up", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const endpoint = await listen(() => vi.advanceTimersByTime(25_000));
  await expect(createTransport({ endpoint })({ method: "GET", url })).rejects.toThrow("no answer in 25 s");
});

test("without an endpoint, the route is the API itself", () => {
  expect(routeOf(url, undefined)).toEqual({ origin: "https://pubsub.googleapis.com", path: "/v1/projects/p/topics/t" });
});

test.each([
  "http://pubsub.googleapis.com/v1",
  "https://pubsub.googleapis.com.example/v1",
  "https://pubsub.googleapis.com@host.example/v1",
  "https://host.example/.googleapis.com/v1",
  "https://host.example\\.googleapis.com/v1",
  "https://notgoogleapis.com/v1",
])("%s has no route, so it can be sent no token", (address) => {
  expect(() => routeOf(address, undefined)).toThrow("Refusing to call");
});

test("an endpoint that is not a URL is named", () => {
  expect(() => createTransport({ endpoint: "localhost:8080" })).toThrow(/GCP_ENDPOINT must be a URL.*"localhost:8080"/);
});
