/** Reads from the store all that the verdicts on one cluster rest on. */
import pLimit from "p-limit";
import { isKnownKind, loadKind } from "../../kinds/catalogue.ts";
import type { Store } from "../../ports/store.ts";
import { type Entry, entryOf, isTombstone, keyOf, labelOf, type ObjectRecord, OBJECTS, usersOf } from "../record.ts";
import { matchesOne } from "../tenancy/tenant.ts";
import { isStopped } from "./evidence.ts";
import { type KnownCluster, readRulings, type Ruling } from "./ledger.ts";
import { type Leftover, leftoverOf } from "./leftover.ts";
import { type Verdict, verdictsOn } from "./verdicts.ts";

const NAMES_PER_QUERY = 30;
const QUERIES_AT_ONCE = 8;

export type Judged = Verdict & { entry: Entry };

function holdsObject(record: ObjectRecord): boolean {
  return record.snapshot !== undefined && !isTombstone(record);
}

/** The engine is already ending any other, without a deletion. */
export function isCurrent(record: ObjectRecord): boolean {
  return holdsObject(record) && record.work.state.uid === record.object.uid;
}

async function entriesOf(store: Store, cluster: string, counts = isCurrent): Promise<Entry[]> {
  const stored = await Array.fromAsync(store.query(OBJECTS, { field: "cluster", equals: cluster }));
  return stored.map(entryOf).filter(({ record }) => counts(record));
}

/** Also one that has no verdict yet, since its record is still ending its predecessor. */
export async function hasObjectLeft(store: Store, cluster: string): Promise<boolean> {
  return (await entriesOf(store, cluster, holdsObject)).length > 0;
}

async function describe(entry: Entry): Promise<Leftover> {
  const { kind } = entry.record.object;
  return leftoverOf(entry, isKnownKind(kind) ? await loadKind(kind) : undefined);
}

/** The records of other clusters that hold or wait on any of `names`. */
async function strangersOn(store: Store, cluster: string, names: readonly string[]): Promise<ObjectRecord[]> {
  const starts = Array.from({ length: Math.ceil(names.length / NAMES_PER_QUERY) }, (_, at) => at * NAMES_PER_QUERY);
  const found = new Map<string, ObjectRecord>();
  await pLimit(QUERIES_AT_ONCE).map(starts, async (from) => {
    for await (const { key, record } of usersOf(store, names.slice(from, from + NAMES_PER_QUERY))) {
      if (record.cluster !== cluster && isCurrent(record)) found.set(key, record);
    }
  });
  return [...found.values()];
}

const placed = ({ object, cluster }: ObjectRecord): string => `${labelOf(object)} in the cluster ${cluster}`;

/** `clusters` are all that are known. `proposed` rulings count as made. The verdicts come in the order of deletion. */
export async function survey(
  store: Store,
  cluster: KnownCluster,
  clusters: readonly KnownCluster[],
  proposed: ReadonlyMap<string, Ruling> = new Map(),
): Promise<Judged[]> {
  const { id, registration } = cluster;
  const entries = new Map((await entriesOf(store, id)).map((entry) => [entry.key, entry]));
  if (entries.size === 0) return [];
  const living = clusters.filter((other) => other.id !== id && !isStopped(other.evidence));
  const heirs = living.filter((other) => matchesOne(other.registration?.takeOverFrom ?? [], id));
  const heirEntries = (await Promise.all(heirs.map((heir) => entriesOf(store, heir.id)))).flat();
  const owners = new Map(
    [...entries].flatMap(([key, { record }]) =>
      record.work.state.address ? [[record.work.state.address.name, key]] : [],
    ),
  );

  const [claimants, users, superseded] = [new Map<string, string>(), new Map<string, string>(), new Set<string>()];
  const livingIds = new Set(living.map((other) => other.id));
  for (const stranger of await strangersOn(store, id, [...owners.keys()])) {
    const { state, waitsOn, report } = stranger.work;
    for (const key of state.holds.flatMap((name) => owners.get(name) ?? [])) users.set(key, placed(stranger));
    if (report?.reason !== "ManagementConflict" || !livingIds.has(stranger.cluster)) continue;
    for (const key of waitsOn.flatMap((name) => owners.get(name) ?? [])) claimants.set(key, placed(stranger));
  }
  // An heir that waits for what it refers to has not got as far as a claim, so it is known by its name.
  for (const { record } of heirEntries) {
    const ours = entries.get(keyOf(id, record.object));
    if (!ours || record.snapshot?.deleting) continue;
    const { state, report } = record.work;
    if (!state.address && report?.reason !== "UpToDate") claimants.set(ours.key, placed(record));
    else if (!state.address && new Set(ours.record.work.state.holds).isSubsetOf(new Set(state.holds)))
      superseded.add(ours.key);
  }

  const rulings = [...(await readRulings(store, id))].map(([key, { ruling }]) => [key, ruling] as const);
  const verdicts = verdictsOn({
    leftovers: await Promise.all(entries.values().map(describe)),
    isRegistered: registration !== undefined,
    collectsData: registration?.collect?.data ?? false,
    rulings: new Map([...rulings, ...proposed]),
    claimants,
    users,
    inherited: await Promise.all(heirEntries.filter(({ record }) => record.work.state.takenFrom === id).map(describe)),
    superseded,
  });
  return verdicts.flatMap((verdict) => {
    const entry = entries.get(verdict.leftover.key);
    return entry ? { ...verdict, entry } : [];
  });
}
