/** Takes a cluster's change into the store, and acts on it at once. */
import { sameJson } from "../json.ts";
import { type Change, isLater, type ObjectId, type Order, type Snapshot } from "../messages/change.ts";
import type { PublicKey } from "../sealing.ts";
import type { Cluster } from "./clusters.ts";
import { hear, overhear } from "./collector/hearing.ts";
import { type Connections, connectionsOf } from "./connections.ts";
import type { Engine } from "./context.ts";
import { openSecrets } from "./dependencies.ts";
import { publishResult } from "./outbox.ts";
import { entryOf, freshWork, isTombstone, keyOf, type ObjectRecord, OBJECTS, readEntry } from "./record.ts";
import { Run, swap, untilCommitted } from "./run.ts";
import { workOn } from "./work.ts";

interface Sighting {
  object: ObjectId;
  order: Order;
  /** Absent when the object has vanished. */
  snapshot?: Snapshot;
  /** It says that this uid is gone, not that its name is free. Its own term may have announced a successor. */
  isOfUidOnly?: boolean;
  reportedAt?: number;
  replyKey?: PublicKey | undefined;
}

/** Sealing gives other text each time, so secrets are compared by what they open to. */
async function isUnchanged({ keys }: Engine, record: ObjectRecord, { object, snapshot }: Sighting): Promise<boolean> {
  if (record.object.uid !== object.uid) return false;
  // Its holder is about to start afresh with that snapshot, so what follows it is news.
  const isComingBack = record.lease && record.snapshot?.deleting === false && !record.orphan;
  if (isTombstone(record) && !isComingBack && (!snapshot || snapshot.deleting)) return true;
  if (!record.snapshot || !snapshot) return record.snapshot === snapshot;
  const opened = async (each: Snapshot): Promise<unknown> => ({
    ...each,
    sealed: await openSecrets(keys, object.uid, each).catch(() => each.sealed),
  });
  return !isTombstone(record) && sameJson(await opened(record.snapshot), await opened(snapshot));
}

function updated(
  known: ObjectRecord | undefined,
  cluster: string,
  sighting: Sighting,
  connections: Connections,
): ObjectRecord {
  const { object, order, snapshot, replyKey } = sighting;
  const seen = { cluster, object, order, snapshot, ...connections, replyKey };
  if (!known) return { ...seen, edition: 1, pokes: 0, work: freshWork(object.uid) };
  const next = { ...known, ...seen, orphan: undefined, edition: known.edition + 1 };
  if (!isTombstone(known) || (known.lease && known.object.uid !== object.uid)) return next;
  const fresh = freshWork(object.uid, known.work);
  if (!known.lease) return { ...next, work: fresh };
  // An object that we took for gone is there after all, as after a restore of etcd. Its last pass must store no more.
  const { wake, signal } = known.work.outbox;
  return { ...next, lease: undefined, work: { ...fresh, outbox: { ...fresh.outbox, wake, signal } } };
}

/** The watcher lacks our last result, or could not have opened it. */
function isOwedResult(record: ObjectRecord, { snapshot, reportedAt = 0, replyKey }: Sighting): boolean {
  const { report, products } = record.work;
  if (!snapshot || !report) return false;
  return (
    reportedAt < report.reportedAt || isTombstone(record) || (!!products && replyKey?.kid !== record.replyKey?.kid)
  );
}

/** The order that the record has once it takes the sighting, or `undefined` if that comes too late. */
function orderAfter({ object, order }: ObjectRecord, sighting: Sighting): Order | undefined {
  if (!isLater(sighting.order, order)) return undefined;
  if (!sighting.isOfUidOnly) return sighting.order;
  if (object.uid !== sighting.object.uid) return undefined;
  const startOfTerm = { epoch: sighting.order.epoch, sequence: 0 };
  return isLater(startOfTerm, order) ? startOfTerm : order;
}

async function take(engine: Engine, cluster: Cluster, given: Sighting): Promise<void> {
  const key = keyOf(cluster.id, given.object);
  const connections = await connectionsOf(cluster.id, given.object, given.snapshot);
  const run = await untilCommitted(async (conflicts) => {
    // An object with no status yet is most likely new, which saves the read.
    const entry = conflicts === 0 && given.reportedAt === 0 ? undefined : await readEntry(engine.store, key);
    if (!entry && given.isOfUidOnly) return undefined;
    if (!entry) return Run.begin(engine, key, updated(undefined, cluster.id, given, connections), undefined);
    const { record: known, version } = entry;
    const order = orderAfter(known, given);
    if (!order) return undefined;

    // A result that is owed leaves before the commit, after which a repeat of this change would be passed over.
    const sighting = { ...given, order };
    if (await isUnchanged(engine, known, sighting)) {
      const snapshot = isTombstone(known) ? known.snapshot : sighting.snapshot;
      const record = { ...known, order, snapshot, replyKey: sighting.replyKey };
      if (isOwedResult(known, sighting)) await publishResult(engine, record, record.work);
      return (await swap(engine, key, record, version)) ? undefined : "conflict";
    }
    const record = updated(known, cluster.id, sighting, connections);
    // The change may leave the status as it is, and then the pass sends nothing.
    const isSameObject = known.object.uid === sighting.object.uid && !isTombstone(known);
    if (isSameObject && isOwedResult(known, sighting)) await publishResult(engine, record, record.work);
    return Run.begin(engine, key, record, version);
  });
  if (run instanceof Run) await workOn(run);
}

async function takeInventory(engine: Engine, cluster: Cluster, order: Order, uids: ReadonlySet<string>): Promise<void> {
  for await (const stored of engine.store.query(OBJECTS, { field: "cluster", equals: cluster.id })) {
    const { object, partOf } = entryOf(stored).record;
    if (!partOf && !uids.has(object.uid)) await take(engine, cluster, { object, order, isOfUidOnly: true });
  }
}

export async function ingest(engine: Engine, cluster: Cluster, change: Change): Promise<void> {
  if (change.type === "heartbeat") return hear(engine, cluster.id);
  await overhear(engine, cluster.id);
  if (change.type === "inventory") return takeInventory(engine, cluster, change.order, new Set(change.uids));
  return take(engine, cluster, { ...change, isOfUidOnly: change.type === "absent" });
}
