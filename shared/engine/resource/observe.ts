/** Reads a resource in the light of its record, for the APIs whose answers do not say enough by themselves. */
import { isFailure } from "../../google/failure.ts";
import { type JsonObject, textAt } from "../../json.ts";
import type { ResourceKind, Subject } from "../../kinds/kind.ts";
import { inProgress, Stop } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import type { Run } from "../run.ts";

function uniqueIdOf({ reading }: ResourceKind, live: JsonObject): string | undefined {
  return reading.uniqueId && textAt(live, reading.uniqueId);
}

/** Call it before a delete, so that the next object of this name does not adopt an old read. */
export function noteDeletion(run: Run, kind: ResourceKind, live: JsonObject): void {
  const uniqueId = uniqueIdOf(kind, live);
  if (uniqueId) run.remember({ deleted: { uniqueId, at: run.engine.now(), by: run.state.uid } });
}

function isPredecessor({ engine, state: { deleted, uid } }: Run, kind: ResourceKind, live: JsonObject): boolean {
  if (!deleted || deleted.by === uid) return false;
  return deleted.uniqueId === uniqueIdOf(kind, live) && engine.now() - deleted.at < (kind.reading.lagMs ?? 0);
}

export async function observe(run: Run, kind: ResourceKind, subject: Subject): Promise<JsonObject | undefined> {
  const { origin, intent, createdAt = 0, memory } = run.state;
  if (kind.reading.never) return origin && memory;
  const isOurs = origin === "created" || intent?.action === "create";
  // A repeat of a create makes a second resource if Google chooses the id, so each try must have its time to show.
  const since = kind.generatesId && intent?.action === "create" ? Math.max(createdAt, intent.at) : createdAt;
  const isYoung = isOurs && run.engine.now() - since < (kind.reading.lagMs ?? 0);
  const found = await kind.observe(subject, readerFor(run)).catch((error: unknown) => {
    const mayBeAbsent = (isYoung && origin) || (kind.reading.deniesAbsent && !origin);
    if (mayBeAbsent && isFailure(error, "denied")) return undefined;
    throw error;
  });
  const live = found && isPredecessor(run, kind, found) ? undefined : found;
  if (live || !isYoung) return live;
  const waiting = inProgress(run.record.snapshot?.deleting ?? false, "waiting for Google to show the new resource");
  throw new Stop({ ...waiting, passing: true, retry: { backoffTo: 5000 } });
}
