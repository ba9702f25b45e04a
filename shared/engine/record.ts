/** What the store holds for each object. This is format 1. */
import * as z from "zod";
import { digest } from "../digest.ts";
import { type JsonObject, jsonObjectSchema } from "../json.ts";
import { addressSchema } from "../kinds/address.ts";
import { objectIdSchema, type ObjectName, objectNameSchema, orderSchema, snapshotSchema } from "../messages/change.ts";
import { productNameSchema } from "../messages/product.ts";
import { answerSchema, takenRequestSchema } from "../messages/request.ts";
import { eventSchema } from "../messages/result.ts";
import { transitionSchema } from "../messages/transition.ts";
import type { Document, Store, Stored, Version } from "../ports/store.ts";
import { publicKeySchema } from "../sealing.ts";
import { listedIndex } from "./drift/buckets.ts";
import { dueIndex } from "./due.ts";
import { parseStored, STORE_FORMAT } from "./format.ts";
import { isGround } from "./ground.ts";
import { keyIndexOf } from "./sealed-values.ts";

export const OBJECTS = "objects";

/** Longer than Pub/Sub keeps a message, so that no late one can bring a deleted object back. */
const TOMBSTONE_MS = 35 * 24 * 3600_000;

/** Values in the clear, or a JWE of them if any is secret. */
const keptValuesSchema = z.union([z.object({ values: jsonObjectSchema }), z.object({ sealed: z.string() })]);
export type KeptValues = z.infer<typeof keptValuesSchema>;

/** A write to the cloud that we are about to make, or made, and whose end we have not seen. */
const intentSchema = z.object({
  action: z.enum(["create", "update", "prepare", "delete"]),
  /** What it does, for the status. */
  summary: z.string(),
  at: z.int(),
  requestId: z.string(),
  /** Identifies the request, since only the same one may use `requestId` again. */
  request: z.string(),
  /** What will have been applied once it succeeds. */
  applied: keptValuesSchema.optional(),
  /** Where Google chooses the id: the ids that were there before the call. */
  existingIds: z.array(z.string()).optional(),
  /** The call takes `requestId`, and starts an operation. */
  isRepeatable: z.boolean().optional(),
  /** The create gives the resource our label, so one without it is somebody else's. */
  isLabelled: z.boolean().optional(),
  operation: z.object({ id: z.string(), url: z.string() }).optional(),
});
export type Intent = z.infer<typeof intentSchema>;

/** What deleting the resource of a missing cluster would meet. */
const inspectionSchema = z.object({ hasData: z.boolean(), refusal: z.string().optional() });
export type Inspection = z.infer<typeof inspectionSchema>;

/** The collector's verdict. With `delete`, it has also set the snapshot's `deleting`. */
const orphanSchema = z.object({
  action: z.enum(["delete", "later", "hold", "release"]),
  reason: z.string(),
  withData: z.boolean().optional(),
});
export type Orphan = z.infer<typeof orphanSchema>;

/** Our dealings with the cloud resource. Only the holder of the lease changes it. */
const stateSchema = z.object({
  /** The object that this is about. Another of the same name starts afresh. */
  uid: z.string(),
  /** Pinned. While it is set, the claim on that name is ours. */
  address: addressSchema.optional(),
  /** Set while the resource is known to exist. */
  origin: z.enum(["created", "adopted", "migrated"]).optional(),
  createdAt: z.int().optional(),
  /** We made it, and the kind may have more to do before it is used. */
  unfinished: z.boolean().optional(),
  applied: keptValuesSchema.optional(),
  intent: intentSchema.optional(),
  /** The last write that Google accepted, to notice one that has no effect. */
  lastWrite: z.object({ request: z.string(), at: z.int() }).optional(),
  /** Where reads lag: the last resource that an object of this name set out to delete. `by` is that object's uid. */
  deleted: z.object({ uniqueId: z.string(), at: z.int(), by: z.string() }).optional(),
  /** The operation lock that its writes need. */
  operatesOn: z.string().optional(),
  /** The operation lock that we hold or queue for. */
  lock: z.string().optional(),
  /** We have seen that we hold it, so whatever we read from now on is read under it. */
  hasLock: z.boolean().optional(),
  /** Cloud names of what the resource uses. They are not deleted under it. */
  holds: z.array(z.string()),
  /** What it still used when it was abandoned. */
  leftUsing: z.array(z.string()).optional(),
  parentKept: z.boolean().optional(),
  skippedLabels: z.array(z.string()).optional(),
  /** The records that a composite object has expanded into. */
  parts: z.array(objectNameSchema).optional(),
  /** The cluster from which it was taken over. */
  takenFrom: z.string().optional(),
  inspection: inspectionSchema.optional(),
  /** Whatever else a driver must remember. */
  memory: jsonObjectSchema.optional(),
});
export type State = z.infer<typeof stateSchema>;

/** What other objects may know of this one. */
const viewSchema = z.object({
  address: addressSchema.optional(),
  outputs: jsonObjectSchema,
  /** Status fields that are too large, and so left out of `outputs`. */
  omitted: z.array(z.string()).optional(),
  /** Status fields that are secret, and so left out of `outputs`. */
  secrets: keptValuesSchema.optional(),
  /** It has been complete in the cloud, and is still there. */
  exists: z.boolean(),
  /** Others may build on it now. */
  usable: z.boolean(),
  /** It outlives its object. */
  kept: z.boolean(),
  sharedWith: z.string().optional(),
  /** The values that its mutations last took from other objects. */
  taken: jsonObjectSchema.optional(),
});
export type View = z.infer<typeof viewSchema>;

const reportSchema = z.object({
  reportedAt: z.int(),
  status: jsonObjectSchema,
  reason: z.string(),
  message: z.string(),
  /** When the reason or message last changed. */
  since: z.int(),
  warned: z.boolean(),
  /** The `edition` of the object that it is about. */
  edition: z.int(),
  productsEdition: z.int().optional(),
});
export type Report = z.infer<typeof reportSchema>;

/** Effects that are committed but perhaps not yet made. */
const outboxSchema = z.object({
  result: z.boolean(),
  events: z.array(eventSchema),
  transitions: z.array(transitionSchema).optional(),
  answers: z.array(answerSchema).optional(),
  wake: z.array(z.string()),
  /** Wake those that use these names: all of them, or only the ones that are not settled. */
  signal: z.object({ names: z.array(z.string()), all: z.boolean() }).optional(),
});
export type Outbox = z.infer<typeof outboxSchema>;
export const EMPTY_OUTBOX: Outbox = { result: false, events: [], wake: [] };

/** The listing that checks a settled resource for drift, and a digest of the resource as it was found to be right. */
const listedSchema = z.object({ listing: z.string(), seen: z.string() });
export type Listed = z.infer<typeof listedSchema>;

const workSchema = z.object({
  state: stateSchema,
  view: viewSchema,
  report: reportSchema.optional(),
  /** The last answer to each of the record's `requests`. */
  answers: z.array(answerSchema).optional(),
  outbox: outboxSchema,
  products: z.object({ current: keptValuesSchema, retired: z.array(productNameSchema), edition: z.int() }).optional(),
  /** Keys and cloud names whose changes wake it. */
  waitsOn: z.array(z.string()),
  /** Attempts since the last success, for the back-off. */
  attempts: z.int(),
  dueAt: z.int().optional(),
  listed: listedSchema.optional(),
  /** Nothing more will be done for this uid: the record is a tombstone. */
  released: z.boolean(),
});
export type Work = z.infer<typeof workSchema>;

const recordSchema = z.object({
  cluster: z.string(),
  object: objectIdSchema,
  order: orderSchema,
  /** Absent once the object has vanished. */
  snapshot: snapshotSchema.optional(),
  /** Rises with each change of the snapshot, labels, annotations and secrets included. */
  edition: z.int(),
  replyKey: publicKeySchema.optional(),
  /** On a program's object: its recent requests, in the order that they were taken. */
  requests: z.array(takenRequestSchema).optional(),
  /** Keys of the objects that the spec refers to. */
  refersTo: z.array(z.string()),
  /** Those of them that it reads values from, and those that its annotations put before it. */
  links: z.object({ reads: z.array(z.string()), follows: z.array(z.string()) }).optional(),
  /** The key of the composite object that this is a part of. A part has no object in the cluster. */
  partOf: z.string().optional(),
  orphan: orphanSchema.optional(),
  /** Rises with each trigger that finds the lease taken, which tells its holder to look again. */
  pokes: z.int(),
  lease: z.object({ id: z.string(), until: z.int() }).optional(),
  work: workSchema,
});
export type ObjectRecord = z.infer<typeof recordSchema>;

export interface Entry {
  key: string;
  record: ObjectRecord;
  version: Version;
}

export function keyOf(cluster: string, { kind, namespace, name }: ObjectName): string {
  return digest([cluster, kind, namespace, name]);
}

export function labelOf({ kind, namespace, name }: ObjectName): string {
  return `${kind} ${namespace}/${name}`;
}

/** Of its `predecessor`, an object keeps only what that deleted, which old reads may still show. */
export function freshWork(uid: string, predecessor?: Work): Work {
  const deleted = predecessor?.view.kept ? undefined : predecessor?.state.deleted;
  const view = { outputs: {}, exists: false, usable: false, kept: false };
  return {
    state: { uid, holds: [], ...(deleted && { deleted }) },
    view,
    outbox: EMPTY_OUTBOX,
    waitsOn: [],
    attempts: 0,
    released: false,
  };
}

export function isTombstone({ work, object }: ObjectRecord): boolean {
  return work.released && work.state.uid === object.uid;
}

/**
 * The keys and cloud names whose changes concern it. Once it is settled its ground is left out, or one change would wake
 * a whole project. Until then a failure may come to wait on that, and a new name to wait on skips the back-off.
 */
export function usesOf({ refersTo, work: { waitsOn, report, state } }: ObjectRecord): string[] {
  const isSettled = report?.reason === "UpToDate" && !state.intent;
  return [...new Set([...refersTo, ...waitsOn, ...state.holds.filter((name) => !(isSettled && isGround(name)))])];
}

export function documentOf(key: string, record: ObjectRecord, now: number): Document {
  const body = { format: STORE_FORMAT, ...record } as JsonObject;
  // Even a tombstone is found by these, in case its cluster proves to live or its key is rotated.
  const lasting: Document["index"] = { ...(record.orphan && { orphanOf: record.cluster }), ...keyIndexOf(body) };
  const { leftUsing } = record.work.state;
  if (leftUsing) lasting.leftUsing = leftUsing;
  if (isTombstone(record) && !record.lease) return { body, index: lasting, expireAt: now + TOMBSTONE_MS };
  const due = record.lease?.until ?? record.work.dueAt;
  return {
    body,
    index: {
      ...lasting,
      cluster: record.cluster,
      uses: usesOf(record),
      standsOn: record.work.state.holds.filter(isGround),
      ...(record.work.listed && listedIndex(record.work.listed, now)),
      ...(due !== undefined && { due: dueIndex(key, due) }),
    },
  };
}

export function entryOf({ id, body, version }: Stored): Entry {
  return { key: id, record: parseStored(recordSchema, body), version };
}

export async function readEntry(store: Store, key: string): Promise<Entry | undefined> {
  const stored = await store.get(OBJECTS, key);
  return stored && entryOf(stored);
}

/** Every record that a change to any of `names` concerns. */
export async function* concernedBy(store: Store, names: readonly string[]): AsyncGenerator<Entry> {
  for await (const stored of store.query(OBJECTS, { field: "uses", containsAny: names })) yield entryOf(stored);
}

/** Every record that refers to, waits on or holds any of `names`. */
export async function* usersOf(store: Store, names: readonly string[]): AsyncGenerator<Entry> {
  const seen = new Set<string>();
  for await (const entry of concernedBy(store, names)) {
    seen.add(entry.key);
    yield entry;
  }
  const ground = names.filter(isGround);
  if (ground.length === 0) return;
  for await (const stored of store.query(OBJECTS, { field: "standsOn", containsAny: ground })) {
    if (!seen.has(stored.id)) yield entryOf(stored);
  }
}
