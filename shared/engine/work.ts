/** Works on a leased record until nothing is left to do for now. */
import { isKnownKind, loadKind } from "../kinds/catalogue.ts";
import { Refusal } from "../kinds/kind.ts";
import { MESSAGE_FORMAT } from "../messages/change.ts";
import { KUBERNETES_SERVICE } from "../messages/service.ts";
import { ANNOTATION } from "../names.ts";
import { dropIdleClaim } from "./claims.ts";
import { findCluster } from "./clusters.ts";
import { gate } from "./collector/gate.ts";
import { ownerOf } from "./dependencies.ts";
import { abandonParts } from "./composite/parts.ts";
import { driverOf } from "./drivers.ts";
import { TASK_HORIZON_MS } from "./due.ts";
import { leaveLock } from "./locks.ts";
import { flush, isEmpty } from "./outbox.ts";
import { DELETED, failed, type Outcome, outcomeOfError } from "./outcome.ts";
import { setProducts } from "./products.ts";
import { freshWork, labelOf, type ObjectRecord, usesOf } from "./record.ts";
import { withinRoom } from "./room.ts";
import { LeaseLost, type Run } from "./run.ts";
import { settle } from "./settle.ts";
import { asTenant } from "./tenancy/pass.ts";
import { reconcileService } from "./values/service.ts";
import { awaitFollowers } from "./values/stored.ts";

async function reconcile(run: Run, { object, snapshot }: ObjectRecord): Promise<Outcome> {
  // Only a deletion that our finalizer saw is a reason to delete.
  if (!snapshot || run.state.uid !== object.uid) {
    run.show({ kept: true });
    await abandonParts(run);
    return { reason: "Deleted", message: "The object went without a deletion, so its cloud resource is abandoned" };
  }
  run.show({ sharedWith: snapshot.annotations[ANNOTATION.shareWith] });
  if (object.kind === KUBERNETES_SERVICE) return reconcileService(run, snapshot);
  await awaitFollowers(run, snapshot);
  if (!isKnownKind(object.kind)) {
    if (snapshot.deleting && !run.state.address) return DELETED;
    throw new Refusal(`This release of the control plane has no kind ${object.kind}`);
  }
  const kind = await loadKind(object.kind);
  return asTenant(run, snapshot, async (seen) => driverOf(kind).reconcile(run, await gate(run, kind, seen)));
}

function outcomeOf(run: Run, record: ObjectRecord, error: unknown): Outcome {
  if (error instanceof LeaseLost) throw error;
  const deleting = record.snapshot?.deleting ?? false;
  const project = (run.state.address ?? run.work.view.address)?.params.project;
  const attempts = run.work.report?.edition === record.edition ? run.work.attempts : 0;
  const outcome = outcomeOfError(error, { deleting, attempts, project });
  if (outcome) return outcome;
  const { message, stack = message } = error instanceof Error ? error : new Error(String(error));
  run.engine.log.error({ ...record.object, stack: run.redact(stack) }, `${labelOf(record.object)}: the step failed`);
  return {
    ...failed(deleting, `an error in the control plane: ${message}`),
    passing: attempts < 2,
    retry: { backoffTo: 120_000 },
  };
}

/** The want of a project or an API that another object is creating is a wait, not a failure. */
async function excused(run: Run, outcome: Outcome): Promise<Outcome> {
  const names = outcome.mayBeEarly ? (outcome.waitsOn ?? []) : [];
  const coming = (await Promise.all(names.map((name) => ownerOf(run, name)))).find((owner) => owner?.exists === false);
  if (!coming) return outcome;
  return {
    ...outcome,
    reason: "DependencyNotReady",
    message: `${labelOf(coming.object)} is not ready`,
    mayBeEarly: false,
  };
}

/** A tombstone keeps no secret. What an abandoned resource produced stays in the cluster, where it is still of use. */
async function forget(run: Run): Promise<void> {
  if (run.work.view.kept) run.work = { ...run.work, products: undefined };
  else await setProducts(run, []);
  if (run.work.view.kept && run.state.origin) run.remember({ leftUsing: run.state.holds });
  run.remember({ origin: undefined, intent: undefined, applied: undefined, memory: undefined, holds: [] });
  run.show({ secrets: undefined });
}

/** While a create whose answer was lost is being traced, nothing else may make a resource beside it. */
function keepsItsLock({ state: { intent } }: Run, { queued }: Outcome): boolean {
  return queued === true || intent?.operation !== undefined || intent?.existingIds !== undefined;
}

/** One look at the object, from its outcome to the effects. Says whether the lease was given back. */
async function pass(run: Run): Promise<boolean> {
  const { record, key, engine } = run;
  const before = { ...record, work: run.work };
  run.edition = record.edition;
  const reached = await reconcile(run, record).catch((error: unknown) => excused(run, outcomeOf(run, record, error)));
  const { work, outcome } = withinRoom(run.work, run.record.work, reached);
  run.work = work;
  const isOver = outcome.reason === "Deleted";
  if (isOver) await forget(run);
  run.work = settle(
    run.work,
    { ...outcome, message: run.redact(outcome.message) },
    { key, record: before, now: engine.now() },
  );

  const keepsLock = keepsItsLock(run, outcome);
  const tidying = [...(keepsLock ? [] : [leaveLock(run)]), dropIdleClaim(run)];
  // What we now wait on may have changed between our look at it and this commit, so that takes another look.
  const registered = new Set(usesOf(run.record));
  const mustLookAgain = run.work.waitsOn.some((name) => !registered.has(name)) || run.state.uid !== record.object.uid;
  const { lock, address, origin } = run.state;
  if (mustLookAgain || !isEmpty(run.work.outbox) || (lock && !keepsLock) || (address && !origin)) {
    await run.commit(...tidying);
    await flush(run);
  }
  return !mustLookAgain && run.end(record.pokes);
}

const UNREGISTERED_RECHECK_MS = 3600_000;

/** Without a registration it has no rights and nowhere to report, so it is kept as it is. */
function park(run: Run): Promise<boolean> {
  run.work = { ...run.work, dueAt: run.engine.now() + UNREGISTERED_RECHECK_MS };
  return run.end(run.record.pokes);
}

/** Another object has the name now, or the one that we took for gone is back, as after a restore of etcd. */
function startsAfresh({ record: { object, snapshot, edition, orphan }, work }: Run): boolean {
  const isBack = snapshot?.deleting === false && !orphan && work.report?.edition !== edition;
  return work.released && (work.state.uid !== object.uid || isBack);
}

async function passes(run: Run): Promise<void> {
  while (!(await findCluster(run.engine, run.record.cluster))) if (await park(run)) return;
  for (;;) {
    // A holder that died may have left effects unmade.
    if (!isEmpty(run.work.outbox)) await flush(run);
    const { object, pokes } = run.record;
    if (startsAfresh(run)) run.work = freshWork(object.uid, run.work);
    if (await (run.work.released ? run.end(pokes) : pass(run))) return;
  }
}

export async function workOn(run: Run): Promise<void> {
  const { engine, key } = run;
  try {
    await passes(run);
  } catch (error) {
    if (!(error instanceof LeaseLost)) throw error;
    engine.log.info({ ...run.record.object }, `${labelOf(run.record.object)}: another step took over`);
    return;
  }
  const due = run.work.dueAt;
  if (due !== undefined && due - engine.now() <= TASK_HORIZON_MS) {
    await engine.scheduler.schedule({ format: MESSAGE_FORMAT, key, due }, due);
  }
}
