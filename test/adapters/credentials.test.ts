import http from "node:http";
import https from "node:https";
import { expect, test, vi } from "vitest";
import { createTransport } from "../../shared/adapters/transport.ts";
import { listen } from "./support.ts";

vi.mock("google-auth-library", () => ({
  GoogleAuth: class {
    getRequestHeaders = async () => new Headers({ authorization: "Bearer token" });
  },
}));

test("without an endpoint, the token goes to Google's APIs and nowhere else", async () => {
  const standIn = await listen((_request, _body, response) => response.end("{}"));
  // With this and the credentials replaced, no connection leaves loopback.
  using request = vi.spyOn(https, "request").mockImplementation(() => http.request(standIn));
  expect(process.getBuiltinModule("node:https").request).toBe(request);
  const call = createTransport({ endpoint: undefined });
  await call({ method: "GET", url: "https://example.googleapis.com/v1/a" });
  await expect(call({ method: "GET", url: "https://host.invalid/v1/a" })).rejects.toThrow("Refusing to call");
  expect(request.mock.calls).toMatchObject([
    ["https://example.googleapis.com", { path: "/v1/a", headers: { authorization: "Bearer token" } }],
  ]);
});
