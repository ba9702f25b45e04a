import type { ClientRequest } from "node:http";

export interface Answer {
  status: number;
  text: string;
}

/** Sends the request and reads its answer. It listens for events, since iterating a stream costs several times as much. */
export function exchange(request: ClientRequest, body: string | undefined): Promise<Answer> {
  return new Promise((resolve, reject) => {
    request.on("error", reject).on("response", (response) => {
      const answer = { status: response.statusCode ?? 0, text: "" };
      response
        .setEncoding("utf8")
        .on("data", (chunk: string) => (answer.text += chunk))
        .on("error", reject)
        .on("end", () => resolve(answer));
    });
    // Node would send a DELETE's body with no length.
    if (body) request.setHeader("content-length", Buffer.byteLength(body));
    request.end(body);
  });
}
