/** A cluster's watcher pods: the real election and the real leader, over simulated ports. */
import { onAbort } from "../../../watcher/flow/aborts.ts";
import { lead } from "../../../watcher/lead.ts";
import { Election } from "../../../watcher/lease.ts";
import { HEARTBEAT_MS } from "../../../shared/messages/change.ts";
import { Post } from "./delivery.ts";
import { SECOND } from "./kernel.ts";
import { Process } from "./process.ts";
import { keyNamed, seal, unseal } from "./cipher.ts";

const ACK_DEADLINE = 10 * SECOND;
/** The watcher makes a call or two a second even at rest. */
const FRAILTY = 0.3;

/** The pull subscription of results. */
class Subscription {
  /** By ack id, with the time from which it may be delivered. */
  messages = new Map();
  #pulls = [];
  #ids = 0;

  constructor(kernel) {
    this.kernel = kernel;
  }

  add(text) {
    this.messages.set(String(++this.#ids), { text, from: 0 });
    this.#serve();
  }

  postpone(ackId, delay) {
    const message = this.messages.get(ackId);
    if (!message) return;
    message.from = this.kernel.now + delay;
    this.kernel.after(delay, () => this.#serve());
  }

  pull(deliver) {
    this.#pulls.push(deliver);
    this.#serve();
  }

  #serve() {
    const due = [...this.messages].filter(([, { from }]) => from <= this.kernel.now);
    const deliveries = due.map(([ackId, { text }]) => ({ ackId, text }));
    while (due.length > 0 && this.#pulls.length > 0) {
      if (this.#pulls.shift()(deliveries)) return due.forEach(([ackId]) => this.postpone(ackId, ACK_DEADLINE));
    }
  }
}

export class Watchers {
  pods = new Set();
  /** The pod that last won an election. */
  leader;
  isAway = false;
  #started = 0;

  constructor({ kernel, api, publish, log, termMs }) {
    Object.assign(this, { kernel, api, publish, log, termMs });
    this.results = new Subscription(kernel);
    this.post = new Post(kernel, "Message");
  }

  receive(result) {
    const { object, status, release } = result;
    const label = `result ${object.name} ${status.conditions?.[0].reason}${release ? " release" : ""}`;
    const text = JSON.stringify(result);
    this.post.send(label, () => this.results.add(text));
  }

  /** A container that is started again has its pod's name, and so need not wait for the Lease. */
  start(name = `watcher-${++this.#started}`) {
    if (this.isAway) return;
    const { kernel } = this;
    const replace = () => {
      this.pods.delete(pod);
      const next = kernel.chance(0.8) ? name : undefined;
      kernel.after(kernel.between(100, 5 * SECOND), () => this.pods.size === 0 && this.start(next));
    };
    const pod = new Process(kernel, name, replace, FRAILTY);
    this.pods.add(pod);
    const context = { ...this.#portsOf(pod), signal: new AbortController().signal };
    const candidate = { namespace: "cloudtether-system", identity: name, termMs: this.termMs };
    void new Election(context, candidate).run((term, epoch) => {
      kernel.note(`${name} leads`);
      this.leader = pod;
      lead(term, epoch, HEARTBEAT_MS);
    });
  }

  stop() {
    this.isAway = true;
    for (const pod of this.pods) pod.kill();
  }

  #portsOf(pod) {
    const { kernel, api, results } = this;
    const call = (label, signal, effect) => (signal.aborted ? Promise.reject(signal.reason) : pod.call(label, effect));
    return {
      kubernetes: {
        call: (request, signal) => call(`${request.method} ${request.path}`, signal, () => api.handle(request)),
        watch: (request, signal) => call(`watch ${request.path}`, signal, () => this.#watch(pod, request, signal)),
      },
      pubsub: {
        publish: (texts, signal) => call("publish", signal, () => this.publish(texts.join("\n"))),
        pull: (_limit, signal) =>
          new Promise((resolve) => {
            results.pull((deliveries) => {
              if (!pod.isAlive || signal.aborted) return false;
              resolve(pod.call("pull", () => deliveries));
              return true;
            });
          }),
        acknowledge: (ids, signal) =>
          call("acknowledge", signal, () => ids.forEach((id) => results.messages.delete(id))),
        postpone: (ids, seconds, signal) =>
          call("postpone", signal, () => ids.forEach((id) => results.postpone(id, seconds * SECOND))),
      },
      clock: {
        now: () => kernel.now,
        sleep: (delay, signal) =>
          new Promise((resolve) => {
            if (signal.aborted) return resolve();
            const forget = onAbort(signal, resolve);
            kernel.after(delay, () => {
              forget();
              pod.resume(resolve);
            });
          }),
      },
      log: this.log,
      seal: (value) => seal(value, keyNamed("control-plane")),
      async newReplyKey() {
        const key = keyNamed(kernel.uuid());
        const open = (sealed, schema) => unseal(sealed, [key], schema).catch(() => undefined);
        return { publicKey: key, open };
      },
    };
  }

  #watch(pod, request, signal) {
    const { kernel } = this;
    const queue = [];
    let wake;
    const push = (item) => {
      queue.push(item);
      wake?.();
    };
    const close = this.api.watch(request, push, () => push("end"));
    const forget = onAbort(signal, close);
    kernel.after(Number(request.query.timeoutSeconds) * SECOND, close);
    return (async function* () {
      try {
        for (;;) {
          if (queue.length === 0) await new Promise((resolve) => (wake = resolve));
          const event = await pod.call("read a watch", () => queue.shift());
          if (event === "end") return;
          yield event;
        }
      } finally {
        forget();
        close();
      }
    })();
  }
}
