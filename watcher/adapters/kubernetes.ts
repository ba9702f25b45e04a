/** The API server over `node:http2`. A full Kubernetes client would not fit the memory limit. */
import { readFileSync } from "node:fs";
import type { ClientHttp2Stream, OutgoingHttpHeaders } from "node:http2";
import { isObject, type JsonObject, parseJson } from "../../shared/json.ts";
import { ApiError } from "../api.ts";
import type { ApiRequest, Kubernetes } from "../ports.ts";
import { Connections } from "./connections.ts";

const ANSWER_TIMEOUT = 35_000;
const TOKEN_LIFE = 60_000;
const CLOSED = "the connection to the API server closed";

const ACCEPT = {
  whole: "application/json",
  object: "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1",
  list: "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1",
};

export interface ApiServer {
  url: string;
  caFile: string;
  tokenFile: string;
}

export class Http2Kubernetes implements Kubernetes {
  readonly #connections: Connections;
  readonly #tokenFile: string;
  #token: { header: string; readAt: number } | undefined;

  constructor({ url, caFile, tokenFile }: ApiServer) {
    this.#connections = new Connections(url, caFile);
    this.#tokenFile = tokenFile;
  }

  async call(request: ApiRequest, signal: AbortSignal): Promise<JsonObject> {
    const { code, text } = await readAnswer(this.#send(request, ANSWER_TIMEOUT, signal));
    if (!isSuccess(code)) throw this.#refusal(code, text);
    return parse(text);
  }

  async watch(request: ApiRequest, signal: AbortSignal): Promise<AsyncIterable<JsonObject>> {
    const stream = this.#send(request, Number(request.query?.timeoutSeconds ?? 0) * 1000 + ANSWER_TIMEOUT, signal);
    const code = await readCode(stream);
    if (!isSuccess(code)) throw this.#refusal(code, (await stream.toArray()).join(""));
    return readLines(stream);
  }

  #send(request: ApiRequest, timeout: number, signal: AbortSignal): ClientHttp2Stream {
    const stream = this.#connections.request(this.#headers(request), timeout, signal).setEncoding("utf8");
    return request.method === "GET" ? stream : stream.end(JSON.stringify(request.body));
  }

  #refusal(code: number, text: string): ApiError {
    if (code === 401) this.#token = undefined;
    return new ApiError(code, parseJson(text));
  }

  #headers({ method, path, query, body, isApply, metadataOnly }: ApiRequest): OutgoingHttpHeaders {
    if (!this.#token || performance.now() - this.#token.readAt > TOKEN_LIFE) {
      this.#token = { header: `Bearer ${readFileSync(this.#tokenFile, "utf8").trim()}`, readAt: performance.now() };
    }
    const patchType = isApply ? "apply-patch+yaml" : Array.isArray(body) ? "json-patch+json" : "merge-patch+json";
    return {
      ":method": method,
      ":path": query ? `${path}?${new URLSearchParams(query).toString()}` : path,
      accept: ACCEPT[metadataOnly ?? "whole"],
      authorization: this.#token.header,
      "content-type": method === "PATCH" ? `application/${patchType}` : "application/json",
      "user-agent": "cloudtether-watcher",
    };
  }
}

const isSuccess = (code: number): boolean => code >= 200 && code < 300;

/** Listens for events, since iterating over each short stream costs several times as much. */
function readAnswer(stream: ClientHttp2Stream): Promise<{ code: number; text: string }> {
  return new Promise((resolve, reject) => {
    const answer = { code: 0, text: "" };
    stream
      .on("response", (headers) => (answer.code = headers[":status"] ?? 0))
      .on("data", (chunk: string) => (answer.text += chunk))
      .on("error", reject)
      .on("close", () => (answer.code === 0 ? reject(new Error(CLOSED)) : resolve(answer)));
  });
}

/** Leaves the body unread. */
function readCode(stream: ClientHttp2Stream): Promise<number> {
  return new Promise((resolve, reject) => {
    stream.setTimeout(ANSWER_TIMEOUT, () => stream.destroy(new Error("the API server did not answer in time")));
    stream
      .on("response", (headers) => {
        stream.setTimeout(0);
        resolve(headers[":status"] ?? 0);
      })
      .on("error", reject)
      .on("close", () => reject(new Error(CLOSED)));
  });
}

async function* readLines(stream: AsyncIterable<string>): AsyncIterable<JsonObject> {
  let partial = "";
  for await (const chunk of stream) {
    const lines = chunk.split("\n");
    const rest = lines.pop() ?? "";
    for (const line of lines) {
      yield parse(partial + line);
      partial = "";
    }
    partial += rest;
  }
}

function parse(text: string): JsonObject {
  const value = parseJson(text);
  if (!isObject(value)) throw new Error("the API server's answer is cut short or not JSON");
  return value;
}
