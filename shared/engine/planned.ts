/** What a plan says of one object. */
import type { Json, JsonObject } from "../json.ts";
import type { Address } from "../kinds/address.ts";
import type { ObjectName, Snapshot } from "../messages/change.ts";
import type { GoogleRequest, Transport } from "../ports/google.ts";
import type { Resolution, Target } from "./resolve.ts";
import type { ReadSource } from "./values/source.ts";

export const UNKNOWN = "(known after apply)";

export interface PlannedChange {
  path: string;
  from?: Json | undefined;
  to?: Json | undefined;
}

export interface Planned extends ObjectName {
  action: "create" | "update" | "none" | "immutable" | "error";
  changes: PlannedChange[];
  requests: GoogleRequest[];
  status: JsonObject;
  /** With the action `immutable`: the value for the annotation that consents to replacing it. */
  replaceToken?: string;
  error?: string;
}

/** What an object asked for when it was last applied. */
export type Previous = Pick<Snapshot, "spec" | "labels" | "annotations">;

export interface Planning extends Resolution {
  previous?: Previous | undefined;
  /** The spec as it was written. */
  written: JsonObject;
  google: Transport;
  /** Every object of the plan that has the same driver and resolves, this one included. */
  peers: () => Promise<Planning[]>;
  /** Whether the plan creates what a reference points at, so that nothing can be inside it yet. */
  isToBeCreated(target: Target): boolean;
  read: ReadSource;
  /** Plans objects that are not in the files, and that may refer to each other. */
  planParts(parts: { object: ObjectName; snapshot: Snapshot }[]): Promise<PlanResult[]>;
}

export interface PlanResult extends Partial<Omit<Planned, keyof ObjectName>> {
  action: Planned["action"];
  /** For the objects that refer to this one. */
  address?: Address;
}

export function plannedError(object: ObjectName, error: string): Planned {
  return { ...object, action: "error", changes: [], requests: [], status: {}, error };
}
