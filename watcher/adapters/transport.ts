/**
 * Carries the requests of Google's client over `node:http`. Its default, node-fetch, costs far more CPU, and ends the
 * process if a request with a body is called off before it starts.
 */
import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import type { gaxios } from "google-auth-library";
import { type Answer, exchange } from "../../shared/adapters/exchange.ts";
import { parseJson } from "../../shared/json.ts";

export async function transport<T>(config: gaxios.GaxiosOptionsPrepared): Promise<gaxios.GaxiosResponse<T>> {
  const { url, method, body, agent, signal } = config;
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
    method,
    headers: { ...Object.fromEntries(config.headers), "accept-encoding": "identity" },
    // The client gives an agent when the environment names a proxy.
    agent: typeof agent === "function" ? agent(url) : agent,
    signal: signal ?? undefined,
  });
  const { status, text } = await new Promise<Answer>((resolve, reject) => {
    // Node reports an abort only once the request has a socket, which a silent proxy never gives it.
    signal?.addEventListener("abort", () => reject(new Error("the request was aborted", { cause: signal.reason })));
    exchange(request, typeof body === "string" ? body : undefined).then(resolve, reject);
  });
  // What a proxy says when it refuses need not be JSON.
  return Object.assign(new Response(null, { status }), { config, data: (parseJson(text) ?? text) as T });
}
