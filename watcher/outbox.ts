import { type Change, MESSAGE_FORMAT, MOST_CHANGES_IN_MESSAGE } from "../shared/messages/change.ts";
import type { Log } from "../shared/ports/log.ts";
import { Batcher } from "./flow/batcher.ts";
import { persist } from "./flow/retry.ts";
import type { Context } from "./ports.ts";

const PACE = { lanes: 2, rest: 20, longestRest: 250, mostItems: MOST_CHANGES_IN_MESSAGE };
/** Pub/Sub takes 10 MB a request, in base64. A larger message would block its lane for ever. */
const MAX_MESSAGE_BYTES = 7_000_000;

type WithoutEnvelope<T> = T extends unknown ? Omit<T, "format" | "order"> : never;

/** Numbers and publishes the changes of one epoch. A change keeps its number through every retry. */
export class Outbox {
  readonly epoch: number;
  readonly #batcher: Batcher;
  readonly #log: Log;
  #sequence = 0;

  constructor(context: Context, epoch: number) {
    this.epoch = epoch;
    this.#log = context.log;
    this.#batcher = new Batcher(context, PACE, (texts) =>
      persist(context, "publish changes", () => context.pubsub.publish(texts, context.signal)),
    );
  }

  /** Numbers the change at once. The promise, which may be ignored, resolves when Pub/Sub has it. */
  send(change: WithoutEnvelope<Change>): Promise<void> {
    const order = { epoch: this.epoch, sequence: ++this.#sequence };
    const text = JSON.stringify({ format: MESSAGE_FORMAT, order, ...change } satisfies Change);
    if (Buffer.byteLength(text) > MAX_MESSAGE_BYTES) throw new Error("with its secrets it is too large for Pub/Sub");
    // The control plane logs the same fields, and they come back with each result.
    if ("object" in change)
      this.#log.info(
        { ...change.object, order },
        `Announced ${change.type === "object" ? "the object" : "that the object is gone"}`,
      );
    return this.#batcher.add(text);
  }

  /** Senders wait for this, so that a Pub/Sub outage stops the watches instead of filling memory. */
  room(): Promise<void> {
    return this.#batcher.room();
  }
}
