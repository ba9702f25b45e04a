/** What differs between a spec, what we last applied, and the cloud. */
import { getAt, isObject, type Json, type JsonObject, listAt, objectAt, sameJson, withAt } from "../../json.ts";
import { ANNOTATION, HIDDEN } from "../../names.ts";
import { type Field, fieldsUnder, isSecret, isWithin } from "../field.ts";
import { type FieldChange, Refusal, type ResourceKind, type Subject } from "../kind.ts";
import { isZero, leafHolds, sameValue } from "./compare.ts";
import { cloudLabels, LABELS_PATH, MANAGED_LABEL } from "./labels.ts";
import { bodyOf, type Leaf, leavesOf } from "./leaves.ts";

/** The API values that we last applied, by spec path. */
export type Applied = JsonObject;

/** All that an object asks of its cloud resource. */
export interface Wanted {
  leaves: Leaf[];
  labels: JsonObject;
  skippedLabels: string[];
  /** Spec paths that are set on create and then left alone. */
  ignored: string[];
}

function ignoredPaths(kind: ResourceKind, annotations: Record<string, string>): string[] {
  return [ANNOTATION.ignore, ANNOTATION.unmanaged].flatMap((annotation) =>
    (annotations[annotation]?.split(/[\s,]+/) ?? []).filter(Boolean).map((given) => {
      const plain = given.replaceAll("[]", "");
      // A path may go on inside JSON text, where the kind's own comparison reads it.
      const found = fieldsUnder(kind.spec, "spec").find(([path, field]) =>
        field.format === "json" ? isWithin(plain, path) : path.replaceAll("[]", "") === plain,
      );
      if (found) return found[1].format === "json" ? plain : found[0];
      if (given === LABELS_PATH) return given;
      throw new Refusal(`The annotation ${annotation} names ${given}, which is not a field of ${kind.name}`);
    }),
  );
}

/** Of two fields that give one value of the API, only the last would be sent. */
function refuseRivals(leaves: readonly Leaf[]): void {
  const places = new Map<string, Leaf>();
  for (const leaf of leaves) {
    const { api, value, items = [] } = leaf;
    items.forEach(refuseRivals);
    // Fields that each give a part of the enclosing object have no place of their own.
    if (api.length === 0 && isObject(value)) continue;
    const rival = places.get(api.join("."));
    if (rival && !sameJson(rival.value, value))
      throw new Refusal(`${rival.path} and ${leaf.path} set the same value in different ways. Give only one of them`);
    places.set(api.join("."), leaf);
  }
}

/** `pending` are the paths of references that cannot be resolved yet. They are neither sent nor taken as removed. */
export function wantedBy(kind: ResourceKind, subject: Subject, pending: readonly string[] = []): Wanted {
  const own = kind.copiesLabels === "never" ? {} : subject.labels;
  const { labels, skipped } = kind.labels ? cloudLabels({ ...subject, labels: own }) : { labels: {}, skipped: [] };
  const areOutright = subject.spec.labels !== undefined || ANNOTATION.labels in subject.annotations;
  const setOnce = kind.copiesLabels === "onCreate" && !areOutright ? [LABELS_PATH] : [];
  const leaves = leavesOf(kind.spec, subject.spec, "spec", subject);
  refuseRivals(leaves);
  return {
    leaves,
    labels,
    skippedLabels: skipped,
    ignored: [...ignoredPaths(kind, subject.annotations), ...pending, ...setOnce],
  };
}

export function createBody(kind: ResourceKind, wanted: Wanted): JsonObject {
  const body = bodyOf(wanted.leaves);
  return kind.labels ? withAt(body, kind.labels, { ...wanted.labels, ...MANAGED_LABEL }) : body;
}

export function appliedAfter(wanted: Wanted): Applied {
  return { ...Object.fromEntries(wanted.leaves.map((leaf) => [leaf.path, leaf.value])), [LABELS_PATH]: wanted.labels };
}

/** Labels that others put there stay. Ours go when they leave the object. */
function labelChange(
  kind: ResourceKind,
  wanted: Wanted,
  live: JsonObject,
  applied: Applied | undefined,
): FieldChange[] {
  if (!kind.labels || wanted.ignored.includes(LABELS_PATH)) return [];
  const from = objectAt(live, ...kind.labels);
  const ours = objectAt(applied, LABELS_PATH);
  const others = Object.fromEntries(Object.entries(from).filter(([key]) => !Object.hasOwn(ours, key)));
  const to = { ...others, ...wanted.labels, ...MANAGED_LABEL };
  if (sameJson(to, { ...from, ...MANAGED_LABEL })) return [];
  return [{ path: LABELS_PATH, api: kind.labels, field: { type: "map" }, from, to, secret: false }];
}

/** Whether every write-only member of a list's items was in the list that we last applied. */
function wasSent(leaf: Leaf, last: Json | undefined, skip: (leaf: Leaf) => boolean): boolean {
  if (skip(leaf)) return true;
  if (leaf.field.writeOnly) return sameJson(last, leaf.value);
  return (leaf.items ?? []).every((item) =>
    [{}, ...listAt(last)].some((sent) => item.every((inner) => wasSent(inner, getAt(sent, inner.api), skip))),
  );
}

function hasChanged(
  leaf: Leaf,
  live: JsonObject,
  applied: Applied | undefined,
  skip: (leaf: Leaf) => boolean,
): boolean {
  if (skip(leaf)) return false;
  const { field, value } = leaf;
  const last = applied?.[leaf.path];
  if (field.writeOnly) return (applied !== undefined || field.writeOnly === "resend") && !sameJson(last, value);
  const isGranted = field.isWish?.(value) && !isZero(getAt(live, leaf.api)) && sameJson(last ?? value, value);
  if (!isGranted && !leafHolds(leaf, live, live, skip)) return true;
  if (last === undefined || sameJson(last, value)) return false;
  if (!wasSent(leaf, last, skip)) return true;
  // Comparisons forgive what Google rewrites, such as order and members of its own, but must not hide the user's edit.
  const current = getAt(live, leaf.api);
  if (field.immutable || sameValue(value, current)) return false;
  return field.equal ? sameValue(last, current) : typeof value === "object";
}

function isCleared(field: Field): boolean {
  if (field.whenRemoved) return field.whenRemoved === "clear";
  if (field.default !== undefined || field.writeOnly || field.format === "enum") return false;
  return field.type !== "integer" && field.type !== "number";
}

export interface Difference {
  changes: FieldChange[];
  /** Paths that left the spec, but whose values the API always holds. */
  kept: string[];
}

function removals(kind: ResourceKind, wanted: Wanted, live: JsonObject, applied: Applied): Difference {
  const current = new Set(wanted.leaves.map((leaf) => leaf.path));
  const gone = Object.keys(applied).filter((path) => path !== LABELS_PATH && !current.has(path));
  const found: Difference = { changes: [], kept: [] };
  const overlaps = (a: readonly string[], b: readonly string[]): boolean =>
    a.every((name, index) => index >= b.length || b[index] === name);

  const visit = (field: Field, path: string): void => {
    if (!gone.some((removed) => isWithin(removed, path))) return;
    if (field.createOnly || wanted.ignored.some((ignored) => isWithin(path, ignored))) return;
    const api = field.api ?? [];
    // Another field may now speak for the same value, as an alias or another arm of a union does.
    // The block that it was in does not, if that is all that is left.
    const speaksForIt = (leaf: Leaf): boolean =>
      overlaps(leaf.api, api) && !(path.startsWith(`${leaf.path}.`) && sameJson(leaf.value, {}));
    const stillSet = api.length === 0 || wanted.leaves.some(speaksForIt);
    const from = getAt(live, api);
    if (!stillSet && isCleared(field)) {
      const isSet = field.format === "marker" || !isZero(from);
      if (isSet && from !== undefined)
        found.changes.push({ path, api, field, from, to: undefined, last: applied[path], secret: isSecret(field) });
    } else if (field.fields && !field.toApi && field.apiType !== "list") {
      for (const [name, child] of Object.entries(field.fields)) visit(child, `${path}.${name}`);
    } else if (!stillSet) {
      found.kept.push(path);
    }
  };
  if (gone.length > 0) visit(kind.spec, "spec");
  return found;
}

/** `applied` is `undefined` when there is no record, as on adoption and in `plan`. */
export function difference(
  kind: ResourceKind,
  wanted: Wanted,
  live: JsonObject,
  applied: Applied | undefined,
): Difference {
  const skip = ({ path, field }: Leaf): boolean =>
    field.createOnly === true || wanted.ignored.some((ignored) => isWithin(path, ignored));
  const edits = wanted.leaves
    .filter((leaf) => hasChanged(leaf, live, applied, skip))
    .map(({ path, api, field, value, secret }) => ({
      path,
      api,
      field,
      from: getAt(live, api),
      to: value,
      last: applied?.[path],
      secret,
    }));
  const removed = removals(kind, wanted, live, applied ?? {});
  return { changes: [...edits, ...removed.changes, ...labelChange(kind, wanted, live, applied)], kept: removed.kept };
}

/** The live resource as it will be once the changes are made. */
export function withChanges(live: JsonObject, changes: readonly FieldChange[]): JsonObject {
  return changes.reduce((next, { api, to }) => withAt(next, api, to), live);
}

export function shown(change: FieldChange, side: "from" | "to"): Json | undefined {
  return change.secret && change[side] !== undefined ? HIDDEN : change[side];
}
