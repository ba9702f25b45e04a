/**
 * Carries the requests of Google's client over `node:http`. Its default, node-fetch, took a quarter of our CPU in a
 * burst, and ends the process if a request with a body is called off before it starts.
 */
import { type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import type { gaxios } from "google-auth-library";

export async function transport<T>(config: gaxios.GaxiosOptionsPrepared): Promise<gaxios.GaxiosResponse<T>> {
  const { status, text } = await exchange(config);
  return Object.assign(new Response(null, { status }), { config, data: decode(text) as T });
}

function exchange(config: gaxios.GaxiosOptionsPrepared): Promise<{ status: number | undefined; text: string }> {
  const { url, method, body, agent, signal } = config;
  const request = url.protocol === "https:" ? httpsRequest : httpRequest;
  const headers = { ...Object.fromEntries(config.headers), "accept-encoding": "identity" };
  return new Promise((resolve, reject) => {
    const read = (response: IncomingMessage): void => {
      let text = "";
      response
        .setEncoding("utf8")
        .on("data", (chunk: string) => (text += chunk))
        .on("error", reject)
        .on("end", () => resolve({ status: response.statusCode, text }));
    };
    // The client gives an agent when the environment names a proxy.
    const options = {
      method,
      headers,
      agent: typeof agent === "function" ? agent(url) : agent,
      signal: signal ?? undefined,
    };
    request(url, options, read).on("error", reject).end(body);
  });
}

/** What a proxy says when it refuses need not be JSON. */
function decode(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
