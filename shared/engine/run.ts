/** One holder's turn at a record: from taking the lease to giving it back. */
import type { ObjectEvent } from "../messages/result.ts";
import { HIDDEN } from "../names.ts";
import type { Transport } from "../ports/google.ts";
import type { Write } from "../ports/store.ts";
import type { Engine } from "./context.ts";
import {
  documentOf,
  type Entry,
  type ObjectRecord,
  OBJECTS,
  readEntry,
  type State,
  type View,
  type Work,
} from "./record.ts";
import { assertRoom, fittingOutputs } from "./room.ts";
import { isRead } from "./tenancy/scopes.ts";

/** Every commit renews it. */
const LEASE_MS = 45_000;
/** Longer than a call to Google may take. */
const CALL_MS = 30_000;
const MOST_CONFLICTS = 500;

/** Another holder has taken over, or must, so this one must do nothing more. */
export class LeaseLost extends Error {}

/** A change to our record together with other documents, made again from fresh reads after a conflict. */
export type Transaction = (work: Work) => Promise<{ work: Work; writes: Write[] }>;

export function withState(work: Work, state: Partial<State>): Work {
  return { ...work, state: { ...work.state, ...state } };
}

function recordWrite(engine: Engine, key: string, record: ObjectRecord, expect: string | undefined): Write {
  return { collection: OBJECTS, id: key, document: documentOf(key, record, engine.now()), expect };
}

/** Writes the record unless it changed since `expect`. */
export async function swap(
  engine: Engine,
  key: string,
  record: ObjectRecord,
  expect: string | undefined,
): Promise<Entry | undefined> {
  const [version] = (await engine.store.commit([recordWrite(engine, key, record, expect)])) ?? [];
  return version === undefined ? undefined : { key, record, version };
}

/** Repeats a read and a compare-and-swap until `attempt` gives something else than `"conflict"`. */
export async function untilCommitted<T>(attempt: (conflicts: number) => Promise<T | "conflict">): Promise<T> {
  for (let conflicts = 0; conflicts < MOST_CONFLICTS; conflicts++) {
    const result = await attempt(conflicts);
    if (result !== "conflict") return result;
  }
  throw new Error(`The store refused a write ${MOST_CONFLICTS} times over, as others kept changing the document`);
}

export class Run {
  /** The tenant's during a pass. */
  engine: Engine;
  /** Changes to it are stored by the next commit. */
  work: Work;
  /** Text that must not appear in any message. */
  readonly secrets = new Set<string>();
  /** The edition of the object that the present pass is about. Any commit may bring a later one into `record`. */
  edition: number;
  #entry: Entry;
  readonly #leaseId: string;
  /** Our last commit got no answer, so the store may hold work that we know nothing of. */
  #isInDoubt = false;
  #renewal: Promise<void> | undefined;

  private constructor(engine: Engine, entry: Entry, leaseId: string) {
    this.engine = { ...engine, google: this.#fenced(engine) };
    this.work = entry.record.work;
    this.edition = entry.record.edition;
    this.#entry = entry;
    this.#leaseId = leaseId;
  }

  /** Stores `record` with our lease on it. If another holds the lease, it is told to look again instead. */
  static async begin(
    engine: Engine,
    key: string,
    record: ObjectRecord,
    expect: string | undefined,
  ): Promise<Run | "poked" | "conflict"> {
    if (record.lease && record.lease.until > engine.now()) {
      return (await swap(engine, key, { ...record, pokes: record.pokes + 1 }, expect)) ? "poked" : "conflict";
    }
    const lease = { id: engine.newId(), until: engine.now() + LEASE_MS };
    const entry = await swap(engine, key, { ...record, lease }, expect);
    return entry ? new Run(engine, entry, lease.id) : "conflict";
  }

  get key(): string {
    return this.#entry.key;
  }

  /** As of our last commit. Others may change all of it but `work`. */
  get record(): ObjectRecord {
    return this.#entry.record;
  }

  get state(): State {
    return this.work.state;
  }

  remember(state: Partial<State>): void {
    this.work = withState(this.work, state);
  }

  show(view: Partial<View>): void {
    this.work = {
      ...this.work,
      view: { ...this.work.view, ...view, ...(view.outputs && fittingOutputs(view.outputs)) },
    };
  }

  note(type: ObjectEvent["type"], reason: string, message: string): void {
    const { outbox } = this.work;
    const event = { type, reason, message: this.redact(message), at: this.engine.now() };
    this.work = { ...this.work, outbox: { ...outbox, events: [...outbox.events, event] } };
  }

  /** Google's errors sometimes quote the value that they refuse. */
  redact(text: string): string {
    return [...this.secrets].reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  }

  /** Stores our work and renews the lease. */
  async commit(...transactions: Transaction[]): Promise<void> {
    await this.#store(transactions, () => false);
  }

  /** Stores our work and gives the lease back, unless someone has poked the record since it had `pokes`. */
  async end(pokes: number, ...transactions: Transaction[]): Promise<boolean> {
    await this.#store(transactions, (record) => record.pokes === pokes);
    return this.record.lease === undefined;
  }

  /** Google cannot refuse a holder that has stalled, so a write leaves only if it will be over before the lease is. */
  #fenced(engine: Engine): Transport {
    return async (request) => {
      while (!isRead(request) && (this.record.lease?.until ?? 0) < engine.now() + CALL_MS) {
        await (this.#renewal ??= this.commit().finally(() => (this.#renewal = undefined)));
      }
      return engine.google(request);
    };
  }

  #store(transactions: Transaction[], mayEnd: (record: ObjectRecord) => boolean): Promise<void> {
    const { engine, key } = this;
    return untilCommitted(async (conflicts) => {
      // To store our work over that commit would forget the claim or the lock that it took.
      if (conflicts > 0 && this.#isInDoubt) throw new LeaseLost();
      const entry = conflicts === 0 ? this.#entry : await readEntry(engine.store, key);
      if (entry?.record.lease?.id !== this.#leaseId) throw new LeaseLost();
      let { work } = this;
      const writes: Write[] = [];
      for (const transaction of transactions) {
        const next = await transaction(work);
        work = next.work;
        writes.push(...next.writes);
      }
      assertRoom(work);
      const lease = mayEnd(entry.record) ? undefined : { id: this.#leaseId, until: engine.now() + LEASE_MS };
      const record = { ...entry.record, lease, work };
      const versions = await engine.store
        .commit([recordWrite(engine, key, record, entry.version), ...writes])
        .catch((error: unknown) => {
          this.#isInDoubt = true;
          throw error;
        });
      const [version] = versions ?? [];
      if (version === undefined) return "conflict";
      this.#isInDoubt = false;
      this.#entry = { key, record, version };
      this.work = work;
      return undefined;
    });
  }
}
