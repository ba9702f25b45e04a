/** Reads a resource in the light of its record, for the APIs whose answers do not say enough by themselves. */
import { isFailure } from "../../google/failure.ts";
import type { JsonObject } from "../../json.ts";
import type { ResourceKind, Subject } from "../../kinds/kind.ts";
import { inProgress, Stop } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import type { Run } from "../run.ts";

export async function observe(run: Run, kind: ResourceKind, subject: Subject): Promise<JsonObject | undefined> {
  const { origin, intent, createdAt = 0, memory } = run.state;
  if (kind.reading.never) return origin && memory;
  const isOurs = origin === "created" || intent?.action === "create";
  // A repeat of a create makes a second resource if Google chooses the id, so each try must have its time to show.
  const since = kind.generatesId && intent?.action === "create" ? Math.max(createdAt, intent.at) : createdAt;
  const isYoung = isOurs && run.engine.now() - since < (kind.reading.lagMs ?? 0);
  const live = await kind.observe(subject, readerFor(run)).catch((error: unknown) => {
    const mayBeAbsent = (isYoung && origin) || (kind.reading.deniesAbsent && !origin);
    if (mayBeAbsent && isFailure(error, "denied")) return undefined;
    throw error;
  });
  if (live || !isYoung) return live;
  const waiting = inProgress(run.record.snapshot?.deleting ?? false, "waiting for Google to show the new resource");
  throw new Stop({ ...waiting, passing: true, retry: { backoffTo: 5000 } });
}
