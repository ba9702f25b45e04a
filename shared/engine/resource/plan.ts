/** What the engine would do about a resource that it has no record of. */
import { GoogleFailure, isFailure } from "../../google/failure.ts";
import { readerOf } from "../../google/reader.ts";
import type { Call, FieldChange, ResourceKind, Subject } from "../../kinds/kind.ts";
import { type Applied, appliedAfter, createBody, shown, type Wanted, wantedBy } from "../../kinds/mapping/changes.ts";
import { replaceSites } from "../../kinds/sites.ts";
import { isOn } from "../../kinds/switches.ts";
import { ANNOTATION, HIDDEN } from "../../names.ts";
import type { GoogleRequest } from "../../ports/google.ts";
import { type PlannedChange, type Planning, type PlanResult, UNKNOWN } from "../planned.ts";
import { decide } from "./decide.ts";
import { needsOf, pathsOf } from "./needs.ts";

function plannedChange(change: FieldChange): PlannedChange {
  return { path: change.path, from: shown(change, "from"), to: shown(change, "to") };
}

function requestOf({ method, url, body }: Call): GoogleRequest {
  return { method, url, ...(body && { body }) };
}

/** A plan has no secret's value, and no record of what cannot be read back. */
function comparable(wanted: Wanted): Wanted {
  return {
    ...wanted,
    leaves: wanted.leaves.filter(({ field, secret }) => !field.writeOnly && (!secret || field.item)),
  };
}

/** Stands in for the record, to find what has left the spec. */
function appliedBefore(kind: ResourceKind, subject: Subject, { previous, targets }: Planning): Applied | undefined {
  if (!previous) return undefined;
  const values = new Map(targets.map(({ site, value }) => [site.path, value]));
  const spec = replaceSites(kind, previous.spec, ({ path }) => values.get(path) ?? UNKNOWN);
  return appliedAfter(comparable(wantedBy(kind, { ...subject, ...previous, spec })));
}

export async function planResource(kind: ResourceKind, planning: Planning): Promise<PlanResult> {
  const { resolved, targets } = planning;
  const located = { ...resolved, address: kind.locate(resolved) };
  const containers = targets.filter(({ site }) =>
    ["spec.projectRef", `spec.${kind.parentField ?? ""}`].includes(site.path),
  );
  const isNew = containers.some((target) => planning.isToBeCreated(target));
  const seen = await kind.observe(located, readerOf(planning.google)).catch((error: unknown) => {
    // Google refuses in many ways to look inside what does not exist yet.
    if (isNew ? error instanceof GoogleFailure : kind.reading.deniesAbsent && isFailure(error, "denied"))
      return undefined;
    throw error;
  });
  const restore = seen && kind.restore(located, seen);
  const live = restore ? undefined : seen;
  const subject = { ...located, address: live ? kind.identify(located.address, live) : located.address };
  const found = { address: subject.address, status: live ? kind.outputs(subject, live) : {} };
  if ([ANNOTATION.observeOnly, ANNOTATION.paused].some((name) => isOn(subject.annotations, name)))
    return { ...found, action: "none" };

  const all = wantedBy(kind, subject, pathsOf(needsOf(targets, false).late));
  const wanted = live ? comparable(all) : all;
  const decision = decide({ kind, subject, wanted, live, applied: appliedBefore(kind, subject, planning), moved: [] });
  switch (decision.action) {
    case "none":
      return { ...found, action: "none" };
    case "create": {
      const changes = wanted.leaves.map(({ path, value, secret }) => ({ path, to: secret ? HIDDEN : value }));
      return {
        ...found,
        action: "create",
        changes,
        requests: [
          requestOf(restore ?? (await kind.create(subject, createBody(kind, wanted), readerOf(planning.google)))),
        ],
      };
    }
    case "update": {
      const requests = kind.update(subject, live ?? {}, decision.changes).map(requestOf);
      return { ...found, action: "update", changes: decision.changes.map(plannedChange), requests };
    }
    case "immutable":
    case "replace":
      return {
        ...found,
        action: "immutable",
        changes: decision.changes.map(plannedChange),
        replaceToken: decision.token,
      };
  }
}
