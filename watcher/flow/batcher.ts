import type { Context } from "../ports.ts";

const MAX_ITEMS = 250;
const MAX_CHARACTERS = 128 * 1024;

export interface Pace {
  /** How many requests may be under way. */
  lanes: number;
  /** Milliseconds from one request to the next, unless a full batch waits. In a burst it makes batches form. */
  rest: number;
  /** While items keep coming, the rest doubles up to this. So no item waits longer than its burst has lasted. */
  longestRest?: number;
  mostItems?: number;
}

interface Batch {
  items: string[];
  characters: number;
  started: PromiseWithResolvers<undefined>;
  sent: Promise<void>;
}

/** Sends a lone item at once. Items that follow it closely share the next request. */
export class Batcher {
  readonly #context: Context;
  readonly #pace: Required<Pace>;
  readonly #send: (items: string[]) => Promise<void>;
  readonly #waiting: Batch[] = [];
  #busyLanes = 0;
  #isResting = false;

  constructor(context: Context, pace: Pace, send: (items: string[]) => Promise<void>) {
    this.#context = context;
    this.#pace = { longestRest: pace.rest, mostItems: MAX_ITEMS, ...pace };
    this.#send = send;
  }

  /** The promise of the item's batch, which the caller is free to ignore. */
  add(item: string): Promise<void> {
    const last = this.#waiting.at(-1);
    const fits = last && last.items.length < this.#pace.mostItems && last.characters + item.length <= MAX_CHARACTERS;
    const batch = fits ? last : this.#open();
    batch.items.push(item);
    batch.characters += item.length;
    this.#dispatch();
    return batch.sent;
  }

  /** Resolves once no full batch is waiting for a lane. */
  async room(): Promise<void> {
    while (this.#waiting.length > 1) await this.#waiting[0]?.started.promise;
  }

  #open(): Batch {
    const items: string[] = [];
    const started = Promise.withResolvers<undefined>();
    const sent = started.promise.then(() => this.#send(items));
    const freeLane = (): void => {
      this.#busyLanes--;
      this.#dispatch();
    };
    sent.then(freeLane, freeLane);
    const batch = { items, characters: 0, started, sent };
    this.#waiting.push(batch);
    return batch;
  }

  #dispatch(rest = this.#pace.rest): void {
    // The last batch is still filling.
    const ready = this.#waiting.length - (this.#isResting ? 1 : 0);
    if (ready <= 0 || this.#busyLanes === this.#pace.lanes) return;
    this.#busyLanes++;
    this.#waiting.shift()?.started.resolve(undefined);
    if (!this.#isResting) void this.#rest(rest);
  }

  async #rest(milliseconds: number): Promise<void> {
    this.#isResting = true;
    await this.#context.clock.sleep(milliseconds, this.#context.signal);
    this.#isResting = false;
    this.#dispatch(Math.min(2 * milliseconds, this.#pace.longestRest));
  }
}
