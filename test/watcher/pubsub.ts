/** One topic and one subscription behind Pub/Sub's REST API. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Change, changeSchema } from "../../shared/messages/change.ts";

interface Body {
  messages: { data: string }[];
  maxMessages: number;
  ackIds: string[];
  ackDeadlineSeconds: number;
}

export async function startPubSub() {
  const queue: string[] = [];
  const leased = new Map<string, { data: string; until: number }>();
  const pulls = new Set<() => void>();
  let nextAckId = 0;

  const enqueue = (data: string) => {
    queue.push(data);
    setImmediate(() => pulls.forEach((pull) => pull()));
  };
  const redelivery = setInterval(() => {
    for (const [ackId, { data, until }] of leased) if (until < Date.now() && leased.delete(ackId)) enqueue(data);
  }, 100);

  const server = createServer(async (request, response) => {
    const body = (await json(request).catch(() => undefined)) as Body | undefined;
    const verb = request.url?.split(":").at(-1);
    const answer = (value: object, code = 200) =>
      response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify(value));
    if (!body) return answer({}, 400);
    if (verb === "pull") {
      const pull = () => {
        if (queue.length === 0) return;
        pulls.delete(pull);
        const receivedMessages = queue.splice(0, body.maxMessages).map((data) => {
          const ackId = String(nextAckId++);
          leased.set(ackId, { data, until: Date.now() + 10_000 });
          return { ackId, message: { data } };
        });
        answer({ receivedMessages });
      };
      pulls.add(pull);
      response.once("close", () => pulls.delete(pull));
      return pull();
    }
    if (verb === "publish") {
      if (pubsub.failing) return answer({ error: { message: `refusal ${++pubsub.refusals}` } }, 503);
      for (const line of body.messages.flatMap(({ data }) => Buffer.from(data, "base64").toString().split("\n"))) {
        pubsub.changes.push(changeSchema.parse(JSON.parse(line)));
        pubsub.onChange(pubsub.changes.at(-1)!);
      }
    }
    for (const ackId of body.ackIds ?? []) {
      const lease = leased.get(ackId);
      if (verb === "acknowledge") leased.delete(ackId);
      else if (lease) lease.until = Date.now() + body.ackDeadlineSeconds * 1000;
    }
    answer({});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const pubsub = {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    changes: [] as Change[],
    onChange: (() => undefined) as (change: Change) => void,
    failing: false,
    refusals: 0,
    send: (result: unknown) =>
      enqueue(Buffer.from(typeof result === "string" ? result : JSON.stringify(result)).toString("base64")),
    unacknowledged: () => queue.length + leased.size,
    stop() {
      clearInterval(redelivery);
      server.close().closeAllConnections();
    },
  };
  return pubsub;
}
