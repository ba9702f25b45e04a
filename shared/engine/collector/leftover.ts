/** A record, reduced to what decides its end. Pure. */
import { isOfGoogle, prerequisitesOf } from "../../kinds/policy/principals.ts";
import type { Kind } from "../../kinds/drivers.ts";
import { isOn } from "../../kinds/switches.ts";
import type { ObjectName } from "../../messages/change.ts";
import { ANNOTATION } from "../../names.ts";
import { deletionPolicy } from "../annotations.ts";
import { sharesIn } from "../policy/memory.ts";
import type { Entry, Inspection, ObjectRecord } from "../record.ts";
import { reasonToKeep } from "../resource/decide.ts";
import { groundOf } from "../ground.ts";

export interface Granting {
  /** The resources that it grants on, apart from projects, folders and organizations. */
  on: string[];
  /** The emails of its members. */
  to: string[];
  /** It gives one of Google's service agents a role on a whole project or more. */
  isForAgent: boolean;
}

export interface Leftover {
  key: string;
  object: ObjectName;
  /** Its cloud name. */
  name: string | undefined;
  /** It has, or may have, something in the cloud. */
  exists: boolean;
  /** Keys and cloud names of what it refers to. */
  uses: string[];
  /** Cloud names of its project and API. */
  ground: string[];
  /** Cloud names of the resources that it stays with. */
  serves: string[];
  /** The emails that it acts as. */
  identities: string[];
  granting: Granting | undefined;
  /** `ifFilled` holds data unless an inspection finds it empty. */
  data: "yes" | "no" | "ifFilled";
  inspection: Inspection | "due" | undefined;
  neverGoes: boolean;
  /** Why it outlives its object. */
  kept: string | undefined;
  /** The annotation that forbids its deletion. */
  guard: string | undefined;
  /** Its object was being deleted before the cluster went. */
  wasDeleted: boolean;
}

function keptBy(kind: Kind | undefined, { snapshot, work }: ObjectRecord): string | undefined {
  if (!snapshot) return undefined;
  if (kind?.driver === "resource") return reasonToKeep(kind, snapshot, work.state);
  if (isOn(snapshot.annotations, ANNOTATION.observeOnly)) return "it is only observed";
  return deletionPolicy(snapshot.annotations) === "abandon" ? "its deletion policy is abandon" : undefined;
}

/** `kind` is `undefined` if this release has none of that name. */
export function leftoverOf({ key, record }: Entry, kind: Kind | undefined): Leftover {
  const { object, snapshot, refersTo, orphan, work } = record;
  const { address, origin, intent, holds, inspection } = work.state;
  const resource = kind?.driver === "resource" ? kind : undefined;
  const shares = kind?.driver === "policy" ? sharesIn(work.state) : [];
  const grants = shares.flatMap((share) => share.grants);
  const ground = address ? groundOf(address) : [];
  const referred = holds.filter((name) => !ground.includes(name));
  const parent = address && resource?.parentName(address);
  const holdsData = kind?.driver !== "policy" && (resource?.holdsData ?? true);
  const annotations = snapshot?.annotations ?? {};

  return {
    key,
    object: { kind: object.kind, namespace: object.namespace, name: object.name },
    name: shares[0]?.policy.name ?? address?.name,
    exists: shares.length > 0 || (address !== undefined && (origin ?? intent) !== undefined),
    uses: [...refersTo, ...referred, ...shares.map(({ policy }) => policy.name), ...grants.flatMap(prerequisitesOf)],
    ground,
    serves: resource?.orphaned === "serves" ? (parent && referred.includes(parent) ? [parent] : referred) : [],
    identities: Object.values(work.view.outputs).filter(
      (value): value is string => typeof value === "string" && value.includes("@"),
    ),
    granting: shares[0] && {
      on: shares.flatMap(({ policy }) => (policy.isContainer ? [] : policy.name)),
      to: grants.flatMap(({ member }) => member?.split(":").at(-1) ?? []),
      isForAgent: shares.some((share) => share.policy.isContainer && share.grants.some(isOfGoogle)),
    },
    data: !holdsData ? "no" : resource?.orphaned === "goesIfEmpty" ? "ifFilled" : "yes",
    inspection: resource?.holdsData ? (inspection ?? "due") : undefined,
    neverGoes: resource?.orphaned === "stays",
    kept: keptBy(kind, record),
    guard: [ANNOTATION.protect, ANNOTATION.paused].find((name) => isOn(annotations, name)),
    wasDeleted: snapshot?.deleting === true && orphan?.action !== "delete",
  };
}
