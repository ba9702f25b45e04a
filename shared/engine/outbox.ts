/** Makes the effects that a commit promised. Each is harmless when a crash has it made twice. */
import { MESSAGE_FORMAT } from "../messages/change.ts";
import type { Result } from "../messages/result.ts";
import { publishEvents } from "./automation/events.ts";
import { publishAnswer } from "./automation/replies.ts";
import { clusterById } from "./clusters.ts";
import type { Engine } from "./context.ts";
import { productsForWatcher } from "./products.ts";
import { concernedBy, EMPTY_OUTBOX, labelOf, type ObjectRecord, type Outbox, type Work } from "./record.ts";
import type { Run } from "./run.ts";

export function isEmpty({ result, events, transitions = [], answers = [], wake, signal }: Outbox): boolean {
  return !result && !signal && [events, transitions, answers, wake].every(({ length }) => length === 0);
}

export function wake(engine: Engine, key: string): Promise<void> {
  return engine.scheduler.schedule({ format: MESSAGE_FORMAT, key });
}

export async function publishResult(engine: Engine, record: ObjectRecord, work: Work): Promise<void> {
  const { cluster, object } = record;
  // A program gets answers to its requests instead.
  if (!work.report || record.requests) return;
  if (record.partOf) return wake(engine, record.partOf);
  const { reportedAt, status } = work.report;
  const result: Result = {
    format: MESSAGE_FORMAT,
    object: { ...object, uid: work.state.uid },
    order: record.order,
    reportedAt,
    status,
    events: work.outbox.events,
    products: await productsForWatcher(engine.keys, record, work),
    release: work.released,
  };
  await engine.bus.publish((await clusterById(engine, cluster)).resultsTopic, result);
}

async function wakeUsers({ engine, key }: Run, { names, all }: NonNullable<Outbox["signal"]>): Promise<void> {
  const wakes: Promise<void>[] = [];
  const users = await Array.fromAsync(concernedBy(engine.store, names));
  for (const { key: user, record } of users) {
    const { report, state } = record.work;
    const isAtRest = report?.reason === "UpToDate" || state.intent?.operation !== undefined || state.lock !== undefined;
    const readsIt = record.links?.reads.includes(key) ?? false;
    if (user !== key && (all || readsIt || record.lease || !isAtRest)) wakes.push(wake(engine, user));
  }
  await Promise.all(wakes);
}

export async function flush(run: Run): Promise<void> {
  const { engine, record, work } = run;
  const { result, events, answers = [], signal } = work.outbox;
  await Promise.all([
    (result || events.length > 0) && publishResult(engine, record, work),
    publishEvents(run),
    ...answers.map((answer) => publishAnswer(engine, record, work, answer)),
    signal && wakeUsers(run, signal),
    ...work.outbox.wake.map((key) => wake(engine, key)),
  ]);
  for (const { type, reason, message } of events) {
    const fields = { cluster: record.cluster, ...record.object, reason, order: record.order };
    engine.log[type === "Warning" ? "warn" : "info"](fields, `${labelOf(record.object)}: ${message}`);
  }
  run.work = { ...run.work, outbox: EMPTY_OUTBOX };
}
