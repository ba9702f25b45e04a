/** Stands before every pass: an object whose cluster is missing does nothing, unless the collector has marked it. */
import type { Kind } from "../../kinds/drivers.ts";
import { Refusal, type ResourceKind } from "../../kinds/kind.ts";
import type { Snapshot } from "../../messages/change.ts";
import { ANNOTATION } from "../../names.ts";
import { stopIfPaused } from "../annotations.ts";
import { resolveStored } from "../dependencies.ts";
import { inProgress, Stop } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import type { Inspection } from "../record.ts";
import { observeForDeletion } from "../resource/remove.ts";
import type { Run } from "../run.ts";
import { isOver } from "./evidence.ts";
import { whyStopped } from "./hearing.ts";
import { restore } from "./marks.ts";

const INSPECTION_INTERVAL_MS = 3600_000;
const COMMON_ANNOTATIONS = new Set<string>(Object.values(ANNOTATION));

/** Without a kind's own annotations, by which it may be told to destroy its contents. */
function unforced(annotations: Snapshot["annotations"]): Snapshot["annotations"] {
  return Object.fromEntries(Object.entries(annotations).filter(([name]) => COMMON_ANNOTATIONS.has(name)));
}

/** Asks the kind, which only reads, what a deletion would meet. */
async function inspect(run: Run, kind: ResourceKind, snapshot: Snapshot): Promise<Inspection | undefined> {
  const { address, createdAt, intent } = run.state;
  if (!address) return undefined;
  const { resolved } = await resolveStored(run, kind, { ...snapshot, deleting: true });
  const subject = { ...resolved, address, createdAt, existingIds: intent?.existingIds };
  const reader = readerFor(run);
  const live = await observeForDeletion(run, kind, subject, reader);
  if (!live) return { hasData: false };

  const refusalWith = async (annotations: Snapshot["annotations"]): Promise<string | undefined> => {
    try {
      await kind.remove({ ...subject, address: kind.identify(address, live), annotations }, live, reader);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  };
  const isEmpty = kind.orphaned === "goesIfEmpty" && !(await refusalWith(unforced(subject.annotations)));
  return isEmpty ? { hasData: false } : { hasData: true, refusal: await refusalWith(subject.annotations) };
}

/** Stops the pass, or gives the snapshot that it is to work on. */
export async function gate(run: Run, kind: Kind, snapshot: Snapshot): Promise<Snapshot> {
  const { cluster, orphan } = run.record;
  const life = await whyStopped(run.engine, cluster);
  if (orphan && !(life && isOver(life))) {
    await restore(run.engine, run.key);
    throw new Stop({ ...inProgress(false, "its clean-up is cancelled"), retry: { after: 0 } });
  }
  if (!life) {
    if (run.state.inspection) run.remember({ inspection: undefined });
    return snapshot;
  }

  const isCollected = orphan?.action === "delete";
  const allowed =
    isCollected && !orphan.withData ? { ...snapshot, annotations: unforced(snapshot.annotations) } : snapshot;
  // A write holds its lock until its end is seen, and a deletion that a user asked for goes on.
  const { operation, existingIds } = run.state.intent ?? {};
  if (operation || existingIds || (snapshot.deleting && !isCollected)) return allowed;

  stopIfPaused(run, snapshot);
  const mayHoldData = kind.driver === "resource" && kind.holdsData;
  if (mayHoldData) run.remember({ inspection: await inspect(run, kind, snapshot) });
  if (isCollected && (orphan.withData || !run.state.inspection?.hasData)) return allowed;
  throw new Stop({
    reason: "Paused",
    message: `Nothing is changed until the watcher of the cluster ${cluster} speaks again. ${life.why}`,
    usable: run.work.view.exists,
    ...(mayHoldData && { retry: { after: INSPECTION_INTERVAL_MS } }),
  });
}
