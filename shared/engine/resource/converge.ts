/** Brings a cloud resource in line with its spec, one write at a time, looking again after each. */
import type { Reader } from "../../google/reader.ts";
import { type JsonObject, sameJson } from "../../json.ts";
import { isIdentified } from "../../kinds/address.ts";
import { isWithin } from "../../kinds/field.ts";
import { type Call, type FieldChange, Refusal, type ResourceKind, type Subject } from "../../kinds/kind.ts";
import { type Applied, appliedAfter, createBody, shown, type Wanted } from "../../kinds/mapping/changes.ts";
import { ANNOTATION } from "../../names.ts";
import { takeClaim } from "../claims.ts";
import { enlist } from "../drift/listings.ts";
import { keep, openKept } from "../kept-values.ts";
import { failed, inProgress, type Outcome, Stop, UP_TO_DATE } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import type { KeptValues } from "../record.ts";
import type { Run } from "../run.ts";
import { type Decision, decide, describeChange, reasonToKeep } from "./decide.ts";
import { observe } from "./observe.ts";
import { isRemembered, mayBeOurs, sendsOurLabel } from "./origin.ts";
import { removeResource } from "./remove.ts";
import { deliverSecretOutputs, hasLostItsSecret } from "./secret-outputs.ts";
import { perform, repeatCreate } from "./write.ts";

export interface Goal {
  kind: ResourceKind;
  subject: Subject;
  wanted: Wanted;
  moved: FieldChange[];
  /** Cloud names of what the spec refers to. */
  holds: string[];
  /** Why it cannot be written to yet, if it cannot. */
  blocked: () => Promise<Outcome | undefined>;
}

/** More writes than this in one step go on in the next. */
const WRITES_PER_STEP = 20;

function keepApplied(run: Run, { wanted }: Goal, applied: Applied): Promise<KeptValues> {
  // A secret that has left the spec stays among the applied values until its removal is through.
  const isSecret = wanted.leaves.some((leaf) => leaf.secret) || "sealed" in (run.state.applied ?? {});
  return keep(run.engine.keys, applied, isSecret);
}

/** `applied` once a call that covers some paths has succeeded. */
function afterCall(applied: Applied, wanted: Wanted, { covers }: Call): Applied {
  const isCovered = ([path]: [string, unknown]): boolean => covers?.some((covered) => isWithin(path, covered)) ?? true;
  const untouched = Object.entries(applied).filter((entry) => !isCovered(entry));
  return Object.fromEntries([...untouched, ...Object.entries(appliedAfter(wanted)).filter(isCovered)]);
}

/** The first sight of a resource: ours if we asked for it, and otherwise adopted. */
async function takeOver(run: Run, goal: Goal, live: JsonObject): Promise<void> {
  const { kind, subject, wanted, holds } = goal;
  const { intent } = run.state;
  const address = kind.identify(subject.address, live);
  if (intent && mayBeOurs(kind, intent, live)) {
    await run.commit(takeClaim(run, address));
    run.remember({ origin: "created", unfinished: true, applied: intent.applied, intent: undefined });
    return;
  }
  // Config Connector has sent all that cannot be read back, and would have deleted the resource with its object.
  const isMigrated = subject.annotations[ANNOTATION.migrated] === run.record.object.uid;
  const leaves = wanted.leaves.filter(({ field }) => isMigrated || field.writeOnly !== "resend");
  const applied = await keepApplied(run, goal, appliedAfter({ ...wanted, leaves }));
  await run.commit(takeClaim(run, address));
  run.remember({
    origin: isMigrated ? "migrated" : "adopted",
    applied,
    holds,
    createdAt: undefined,
    intent: undefined,
  });
  if (isMigrated) {
    run.note("Normal", "Migrated", `${address.name} is taken over from Config Connector`);
    return;
  }
  run.note(
    "Normal",
    "Adopted",
    `${address.name} already exists and is now managed. Deleting this object leaves it in the cloud, unless ${ANNOTATION.deletionPolicy} is "delete"`,
  );
}

async function create(run: Run, goal: Goal, restore: Call | undefined): Promise<JsonObject | undefined> {
  const { kind, subject, wanted, holds } = goal;
  if (!restore && kind.generatesId && isIdentified(subject.address)) {
    throw new Refusal(
      `${subject.address.name} does not exist, and Google would give a new one another id. Apply the object anew, without resourceID`,
    );
  }
  if (!restore && kind.neverRecreated && run.state.origin) {
    run.show({ exists: false });
    const detail = `${subject.address.name} is gone, and a new one would not be the same. To make one, delete this object and apply it anew`;
    throw new Stop({ ...failed(false, detail), stalled: true });
  }
  // What we adopted may only have been an old answer, about a resource that was already gone.
  if (run.state.origin && (run.work.view.exists || run.state.origin !== "created")) {
    run.note(
      "Warning",
      "Missing",
      `${subject.address.name} was deleted outside Cloudtether, and is being created again`,
    );
    run.show({ exists: false, usable: false });
    run.remember({ origin: undefined, applied: undefined, intent: undefined });
  }
  const call = restore ?? (await kind.create(subject, createBody(kind, wanted), readerFor(run)));
  const applied = await keepApplied(run, goal, afterCall({}, wanted, call));
  return perform(run, kind, subject, {
    action: "create",
    summary: `${restore ? "restoring" : "creating"} the resource`,
    calls: [call],
    purpose: call.url,
    applied,
    holds,
    isLabelled: sendsOurLabel(kind, call),
  });
}

/** Some resources show while they are still being made, and do not say so. Only their operation does. */
async function traceCreate(run: Run, { kind, subject, wanted }: Goal, reader: Reader): Promise<void> {
  const { intent } = run.state;
  if (!intent?.isRepeatable || !isRemembered(intent, run.engine.now())) return;
  await repeatCreate(run, kind, intent, await kind.create(subject, createBody(kind, wanted), reader));
}

async function update(
  run: Run,
  goal: Goal,
  live: JsonObject,
  changes: FieldChange[],
  applied: Applied,
): Promise<JsonObject | undefined> {
  const { kind, subject, wanted, holds } = goal;
  const [call] = kind.update(subject, live, changes);
  if (!call) throw new Error(`${kind.name} has no call for ${changes.map(({ path }) => path).join(", ")}`);
  const covered = changes.filter(({ path }) => call.covers?.includes(path) ?? true);
  const { report } = run.work;
  const isDrift =
    report?.reason === "UpToDate" &&
    covered.every(({ path, to }) => sameJson(applied[path], to) || report.edition === run.record.edition);
  if (isDrift) run.note("Normal", "Drifted", `Repairing ${covered.map(describeChange).join(", ")}`);
  // No read will show whether a secret arrived, so until the write is seen to end, even its old value is a change.
  const inDoubt = covered.flatMap(({ path, secret }) => (secret ? [[path, null] as const] : []));
  return perform(run, kind, subject, {
    action: "update",
    summary: `changing ${covered.map(({ path }) => path).join(", ")}`,
    calls: [call],
    purpose: covered.map((change) => [change.path, shown(change, "from"), shown(change, "to")]),
    applied: await keepApplied(run, goal, afterCall(applied, wanted, call)),
    ...(inDoubt.length > 0 && {
      meanwhile: await keepApplied(run, goal, { ...applied, ...Object.fromEntries(inDoubt) }),
    }),
    holds,
  });
}

async function replace(run: Run, { kind, subject }: Goal): Promise<Outcome> {
  const kept = reasonToKeep(kind, subject, {}) ?? (await removeResource(run, kind, subject, false));
  if (kept) throw new Refusal(`The resource cannot be replaced, since ${kept}`);
  run.remember({ origin: undefined, applied: undefined, intent: undefined });
  run.show({ exists: false });
  return { ...inProgress(false, "replacing the resource"), retry: { after: 0 } };
}

function refuseImmutable({ changes, token }: Extract<Decision, { token: string }>): Outcome {
  const detail =
    `cannot make changes to immutable field(s): ${changes.slice(0, 3).map(describeChange).join(", ")}. Undo the edit, or annotate ` +
    `the object with ${ANNOTATION.replace}: "${token}" to delete the resource, with any data in it, and create it again`;
  return { ...failed(false, detail), stalled: true };
}

async function markSettled(
  run: Run,
  goal: Goal,
  kept: readonly string[],
  applied: Applied | undefined,
): Promise<Outcome> {
  const { wanted, holds } = goal;
  if (kept.length > 0)
    run.note(
      "Normal",
      "FieldKept",
      `${kept.join(", ")} left the spec, but Google always holds a value, so the last one stays`,
    );
  const { skippedLabels } = wanted;
  if (skippedLabels.length > 0 && !sameJson(skippedLabels, run.state.skippedLabels)) {
    run.note(
      "Normal",
      "LabelSkipped",
      `Google would reject these labels, so they are not copied: ${skippedLabels.join(", ")}`,
    );
  }
  const now = appliedAfter(wanted);
  if (!sameJson(now, applied))
    run.remember({
      applied: await keep(
        run.engine.keys,
        now,
        wanted.leaves.some((leaf) => leaf.secret),
      ),
    });
  run.remember({ holds, skippedLabels, intent: undefined, lastWrite: undefined });
  return UP_TO_DATE;
}

/** Makes the next write that a new resource needs before it is used. Says whether there was one. */
async function finish(run: Run, { kind, subject }: Goal, live: JsonObject, reader: Reader): Promise<boolean> {
  const call = await kind.finish(subject, live, reader);
  if (call)
    await perform(run, kind, subject, {
      action: "update",
      summary: "setting the resource up",
      calls: [call],
      purpose: call.url,
    });
  else run.remember({ unfinished: undefined });
  return call !== undefined;
}

/** One look and at most one write. Gives the outcome, or else the resource as the write left it, if that is known. */
async function advance(
  run: Run,
  given: Goal,
  known: JsonObject | undefined,
): Promise<Outcome | { known: JsonObject | undefined }> {
  const reader = readerFor(run);
  const pinned = (): Goal => {
    const { address = given.subject.address, createdAt, intent } = run.state;
    return {
      ...given,
      subject: { ...given.subject, address, createdAt, now: run.engine.now(), existingIds: intent?.existingIds },
    };
  };
  const { kind } = given;
  const found = known ?? (await observe(run, kind, pinned().subject));
  const restore = found && kind.restore(pinned().subject, found);
  const live = restore ? undefined : found;
  if (live && !run.state.origin) await traceCreate(run, pinned(), reader);
  if (live && !run.state.origin) await takeOver(run, pinned(), live);
  const goal = pinned();
  if (hasLostItsSecret(run, kind))
    return replace(run, { ...goal, subject: { ...goal.subject, annotations: {}, spec: {} } });
  run.show({ address: goal.subject.address, outputs: live ? kind.outputs(goal.subject, live) : {} });

  const applied = await openKept(run.engine.keys, run.state.applied);
  const decision = decide({ ...goal, live, applied });
  const health = live ? kind.health(live) : undefined;
  // Google's own maintenance does not make a settled resource any less so.
  if (health?.state === "busy" && !(decision.action === "none" && run.work.view.usable)) {
    return { ...inProgress(false, health.detail), retry: { backoffTo: 15_000 } };
  }
  if (live && health?.state === "ready" && run.state.unfinished && (await finish(run, goal, live, reader)))
    return { known: undefined };

  if (decision.action === "immutable") return refuseImmutable(decision);
  if (decision.action === "none") {
    if (health?.state === "failed") return { ...failed(false, health.detail), retry: { backoffTo: 120_000 } };
    if (live) await deliverSecretOutputs(run, kind, goal.subject, live, reader);
    const settled = await markSettled(run, goal, decision.kept, applied);
    return { ...settled, listed: live && (await enlist(run, kind, goal.subject, live)) };
  }
  const blocked = await goal.blocked();
  if (blocked) throw new Stop(blocked);
  if (decision.action === "replace") return replace(run, goal);
  return {
    known: await (live && decision.action === "update"
      ? update(run, goal, live, decision.changes, applied ?? {})
      : create(run, goal, restore)),
  };
}

export async function converge(run: Run, goal: Goal): Promise<Outcome> {
  let known: JsonObject | undefined;
  for (let writes = 0; writes < WRITES_PER_STEP; writes++) {
    const result = await advance(run, goal, known);
    if ("reason" in result) return result;
    ({ known } = result);
  }
  return { ...inProgress(false, "making many changes"), retry: { backoffTo: 60_000 } };
}
