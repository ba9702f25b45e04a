import type { Task } from "../messages/task.ts";
import type { Engine } from "./context.ts";
import { checkListing } from "./drift/check.ts";
import { isTombstone, type ObjectRecord, readEntry } from "./record.ts";
import { Run, untilCommitted } from "./run.ts";
import { sweepShard } from "./sweep.ts";
import { workOn } from "./work.ts";

function isWanted(record: ObjectRecord, { due }: Task, now: number): boolean {
  // A lease that is still there is unfinished work. Its holder sets the next timer, unless it has died.
  if (record.lease) return due === undefined || record.lease.until <= now;
  return !isTombstone(record) && (due === undefined || due === record.work.dueAt);
}

/** Takes one look at a record, for a wake-up or a timer. */
export async function step(engine: Engine, task: Task): Promise<void> {
  if (task.of === "listing") return checkListing(engine, task);
  if (task.of === "shard") return sweepShard(engine, task);
  const run = await untilCommitted(async () => {
    const entry = await readEntry(engine.store, task.key);
    if (!entry || !isWanted(entry.record, task, engine.now())) return undefined;
    const { record } = entry;
    // What it waits for has changed, but may take a moment to show, as an enabled API does: the back-off starts again.
    // To be handed a lock is no such news.
    const { waitsOn, state } = record.work;
    const isWoken = task.due === undefined && !record.lease && !state.lock && waitsOn.length > 0;
    const work = isWoken ? { ...record.work, attempts: 0 } : record.work;
    return Run.begin(engine, entry.key, { ...record, work }, entry.version);
  });
  if (run instanceof Run) await workOn(run);
}
