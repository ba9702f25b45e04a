/** One pass over an object that stands for a cloud resource. */
import { isIdentified } from "../../kinds/address.ts";
import type { ResourceKind, Subject } from "../../kinds/kind.ts";
import { difference, type Wanted, wantedBy } from "../../kinds/mapping/changes.ts";
import { isOn } from "../../kinds/switches.ts";
import type { Snapshot } from "../../messages/change.ts";
import { ANNOTATION } from "../../names.ts";
import { refuseIfParentProtected, stopIfPaused } from "../annotations.ts";
import { checkClaim } from "../claims.ts";
import { takeOverIfAllowed } from "../collector/takeover.ts";
import { resolveStored, waitFor } from "../dependencies.ts";
import { groundOf } from "../ground.ts";
import { DELETED, type Outcome, UP_TO_DATE } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import type { Dependency, Resolution, Target } from "../resolve.ts";
import type { Run } from "../run.ts";
import { admitAddress, admitReferences, withProjectId } from "../tenancy/admit.ts";
import { converge } from "./converge.ts";
import { describeChange, movesBetween, reasonToKeep } from "./decide.ts";
import { needsOf, pathsOf } from "./needs.ts";
import { awaitPrerequisite, prerequisiteNames } from "./prerequisites.ts";
import { deleteResource } from "./remove.ts";
import { pollOperation } from "./write.ts";

function parentAmong(kind: ResourceKind, targets: readonly Target[]): Dependency | undefined {
  return targets.find(({ site }) => site.path === `spec.${kind.parentField ?? ""}`)?.dependency;
}

async function resolveSpec(run: Run, kind: ResourceKind, snapshot: Snapshot): Promise<Resolution> {
  const resolution = await resolveStored(run, kind, snapshot);
  const parent = parentAmong(kind, resolution.targets);
  // Remembered, since the parent's object may be long gone by the time that this one is deleted.
  if (parent?.address) run.remember({ parentKept: parent.kept });
  return resolution;
}

/** Fills the status and reports any difference. It claims nothing, so it can watch what another object manages. */
async function observeOnly(run: Run, kind: ResourceKind, subject: Subject, wanted: Wanted): Promise<Outcome> {
  const live = await kind.observe(subject, readerFor(run));
  if (!live || kind.restore(subject, live)) {
    run.show({ exists: false, outputs: {} });
    const message = `${subject.address.name} does not exist, and ${ANNOTATION.observeOnly} forbids creating it`;
    return { reason: "Drifted", message, waitsOn: [subject.address.name], retry: { backoffTo: 120_000 } };
  }
  const address = kind.identify(subject.address, live);
  run.show({ address, outputs: kind.outputs({ ...subject, address }, live) });
  const changes = difference(kind, wanted, live, undefined).changes.filter(({ field }) => !field.writeOnly);
  if (changes.length === 0) return UP_TO_DATE;
  return {
    reason: "Drifted",
    message: `The resource is only observed, and differs in ${changes.map(describeChange).join(", ")}`,
    usable: true,
  };
}

export async function reconcileResource(run: Run, kind: ResourceKind, snapshot: Snapshot): Promise<Outcome> {
  await pollOperation(run, kind);
  stopIfPaused(run, snapshot);

  const { address: pinned, origin, intent, createdAt } = run.state;
  if (snapshot.deleting && !pinned) return DELETED;
  const { resolved, targets } = await resolveSpec(run, kind, snapshot);
  if (snapshot.deleting && pinned) {
    if (kind.holdsData && origin && !reasonToKeep(kind, resolved, run.state))
      refuseIfParentProtected(resolved.annotations, parentAmong(kind, targets));
    return deleteResource(run, kind, { ...resolved, address: pinned, createdAt, existingIds: intent?.existingIds });
  }

  const needs = needsOf(targets, origin !== undefined);
  // Not even a read is made for a new resource until all that it needs is ready.
  const waiting = await waitFor(run, origin || intent ? needs.missing : needs.unready);
  if (waiting) return waiting;

  const located = await withProjectId(run.engine, kind.locate(resolved));
  const isObserving = isOn(snapshot.annotations, ANNOTATION.observeOnly);
  if (!pinned) await admitAddress(run.engine, located, isObserving ? "use" : "manage");
  await admitReferences(run.engine, targets);
  const subject = { ...resolved, address: pinned ?? located, createdAt };
  const wanted = wantedBy(kind, subject, pathsOf([...needs.late, ...needs.spent]));
  if (isObserving) {
    run.show({ kept: true });
    return observeOnly(run, kind, subject, wanted);
  }

  const prerequisite = kind.prerequisite(resolved.spec);
  const early = pinned ? undefined : await awaitPrerequisite(run, prerequisite, targets);
  if (early) return early;

  if (!pinned) await takeOverIfAllowed(run, located);
  if (!pinned && isIdentified(located)) await checkClaim(run, located);
  run.show({ address: subject.address });
  run.remember({ operatesOn: kind.lock(subject) });
  const moved = pinned ? movesBetween(kind, pinned, located) : [];
  const holds = [
    ...new Set([...needs.holds, ...groundOf(subject.address), ...prerequisiteNames(prerequisite, targets)]),
  ].filter((name) => name !== subject.address.name);
  try {
    const outcome = await converge(run, {
      kind,
      subject,
      wanted,
      moved,
      holds,
      blocked: () => waitFor(run, needs.unready),
    });
    const late = outcome.reason === "UpToDate" ? await waitFor(run, needs.late) : undefined;
    return late ? { ...late, usable: true } : outcome;
  } finally {
    run.show({ kept: reasonToKeep(kind, resolved, run.state) !== undefined });
  }
}
