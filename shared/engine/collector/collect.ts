/** One run of the collector: asks GKE about every cluster, and carries out the verdicts on those that are gone. */
import pLimit from "p-limit";
import { GoogleFailure } from "../../google/failure.ts";
import { readerOf } from "../../google/reader.ts";
import { sameJson, textAt } from "../../json.ts";
import { claimRemoval, readClaim } from "../claims.ts";
import type { Engine } from "../context.ts";
import { wake } from "../outbox.ts";
import { concernedBy, type Entry, type ObjectRecord, type Orphan } from "../record.ts";
import { isIdle, tombstoneOf } from "./ending.ts";
import { afterAsking, type Answer, isOver, isStopped, lifeOf } from "./evidence.ts";
import { changeEvidence, dropRulings, type KnownCluster, knownClusters, readEvidence } from "./ledger.ts";
import { marked, RECORDS_AT_ONCE, revive, rewrite } from "./marks.ts";
import { reportFate, reportLife, withHoldReported } from "./report.ts";
import { hasObjectLeft, type Judged, survey } from "./survey.ts";

export const DEFAULT_MOST_DELETIONS = 200;
const CLUSTERS_AT_ONCE = 16;

export interface CollectorSettings {
  graceMs: number;
  /** How many deletions one run may start, over all clusters. */
  mostDeletions: number;
}

async function askGke({ google }: Engine, name: string): Promise<Answer> {
  try {
    const live = await readerOf(google).find({ method: "GET", url: `https://container.googleapis.com/v1/${name}` });
    if (!live) return "absent";
    const id = textAt(live, "id");
    return id ? { id } : { failure: "its answer has no id" };
  } catch (error) {
    if (error instanceof GoogleFailure) return { failure: error.message };
    throw error;
  }
}

/** Brings the evidence up to date. Says whether the cluster's state is another than at the last run. */
async function look(
  engine: Engine,
  cluster: KnownCluster,
  graceMs: number,
): Promise<KnownCluster & { isNews: boolean }> {
  const { id, registration } = cluster;
  const answer = registration?.gke && (await askGke(engine, registration.gke.name));
  const evidence = await changeEvidence(engine.store, id, (known) => {
    const next = afterAsking(
      { ...known, graceMs },
      registration ? registration.gke : known.asked,
      answer,
      engine.now(),
    );
    return { ...next, reported: lifeOf(next, engine.now()).state };
  });
  const life = lifeOf(evidence, engine.now());
  // A program sends no heartbeats, and a cluster that has only just been registered has had no time to.
  const mayBeSilent = registration?.program === true || evidence.heardAt === undefined;
  const isNews = life.state !== cluster.evidence.reported;
  if (isNews && !(mayBeSilent && ["alive", "silent"].includes(life.state))) reportLife(engine, id, life);
  if (evidence.isDisturbed && !isStopped(evidence)) await revive(engine, id);
  return { id, registration, evidence, isNews };
}

/** Those of any cluster that wait on the record, or on its resource. */
async function wakeWaiters(engine: Engine, { key, record }: Entry): Promise<void> {
  const names = [key, ...(record.work.state.address ? [record.work.state.address.name] : [])];
  for await (const user of concernedBy(engine.store, names)) {
    if (user.record.work.waitsOn.some((name) => names.includes(name))) await wake(engine, user.key);
  }
}

async function release(engine: Engine, { entry, reason }: Judged): Promise<boolean> {
  if (!isIdle(entry.record)) return false;
  const { address } = entry.record.work.state;
  const claim = address && (await readClaim(engine.store, address.name));
  const writes = [tombstoneOf(entry, reason, engine.now()), ...(claim?.key === entry.key ? [claimRemoval(claim)] : [])];
  if (!(await engine.store.commit(writes))) return false;
  await wakeWaiters(engine, entry);
  return true;
}

/** The mark that its record should have. A deletion that a user asked for needs none. */
function markOf({ action, reason, isProvisional, entry }: Judged): Orphan | undefined {
  const { orphan } = entry.record;
  if (reason === "deleting" || (isProvisional && orphan?.action !== "delete")) return orphan;
  return { action, reason, ...(reason === "confirmed" && { withData: true }) };
}

function withMark(verdict: Judged, mark: Orphan | undefined, now: number): ObjectRecord {
  const { record } = verdict.entry;
  if (mark?.action !== "hold") return marked(record, mark);
  // The outbox is its lease holder's. The deletion stops now all the same, and a later run reports the hold.
  if (record.lease || verdict.isProvisional) return marked(record, { ...mark, action: "later" });
  return withHoldReported(marked(record, mark), verdict, now);
}

/** A record that has changed since the survey is left for the next run. */
async function carryOut(engine: Engine, verdict: Judged): Promise<void> {
  const { entry, action, reason } = verdict;
  const mark = markOf(verdict);
  if (!sameJson(mark, entry.record.orphan)) {
    const done = await (action === "release"
      ? release(engine, verdict)
      : rewrite(engine, entry, withMark(verdict, mark, engine.now())));
    if (done && (action === "release" || action === "delete" || reason === "unregistered")) reportFate(engine, verdict);
  }
  if (reason === "claimed") await wakeWaiters(engine, entry);
}

const isNewDeletion = ({ action, reason, entry }: Judged): boolean =>
  action === "delete" && reason !== "deleting" && entry.record.orphan?.action !== "delete";

/** Gives the number of deletions that it started. */
async function clear(
  engine: Engine,
  cluster: KnownCluster,
  clusters: KnownCluster[],
  allowance: number,
): Promise<number> {
  const { store } = engine;
  const { id } = cluster;
  const limit = pLimit(RECORDS_AT_ONCE);
  const verdicts = await survey(store, cluster, clusters);
  const uninspected = verdicts.filter(({ leftover }) => leftover.exists && leftover.inspection === "due");
  const deletions = verdicts.filter(isNewDeletion);
  const isGone = isOver(lifeOf(await readEvidence(store, id), engine.now()));
  const started = isGone ? deletions.slice(0, allowance) : [];

  if (isGone) {
    await limit.map([...verdicts.filter((verdict) => !isNewDeletion(verdict)), ...started], (verdict) =>
      carryOut(engine, verdict),
    );
    const left = deletions.length - started.length;
    if (left > 0)
      engine.log.info({ cluster: id, left }, `This run is at its cap, so ${left} deletions wait for the next`);
  }
  await limit.map(uninspected, ({ entry }) => wake(engine, entry.key));
  if (isGone && verdicts.length === 0 && !(await hasObjectLeft(store, id))) {
    await dropRulings(store, id);
    await changeEvidence(store, id, (known) => ({ ...known, isEmptied: isOver(lifeOf(known, engine.now())) }));
    engine.log.info({ cluster: id }, `Nothing is left of the cluster ${id}`);
  }
  // Its watcher may have spoken while we were marking.
  if (isGone && !isStopped(await readEvidence(store, id))) await revive(engine, id);
  return started.length;
}

/** One cluster's failure does not hold up the others. It is thrown at the end. */
export async function collect(engine: Engine, { graceMs, mostDeletions }: CollectorSettings): Promise<void> {
  const failures: unknown[] = [];
  const open = (await knownClusters(engine.store)).filter(({ evidence }) => !evidence.isEmptied);
  const clusters = await pLimit(CLUSTERS_AT_ONCE).map(open, (cluster) =>
    look(engine, cluster, graceMs).catch((error: unknown) => {
      failures.push(error);
      return { ...cluster, isNews: false };
    }),
  );

  let allowance = mostDeletions;
  for (const cluster of clusters) {
    const life = lifeOf(cluster.evidence, engine.now());
    // Its data is inspected when the grace period begins, so that `gc` can say what will happen at the end.
    if (!isOver(life) && !(isStopped(cluster.evidence) && cluster.isNews)) continue;
    try {
      allowance -= await clear(engine, cluster, clusters, allowance);
    } catch (error) {
      failures.push(error);
      allowance = 0;
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, "The collector failed on some clusters");
}
