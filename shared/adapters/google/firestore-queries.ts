/** The store's filters as Firestore queries. */
import { type DocumentSnapshot, FieldPath, type Firestore, type Query } from "@google-cloud/firestore";
import * as z from "zod";
import type { Filter } from "../../ports/store.ts";
import { pooled } from "../pool.ts";

const PAGE_SIZE = 200;
/** Firestore's limit for `array-contains-any`. */
const MAX_ALTERNATIVES = 30;
/** Every change looks for who uses a name or two, and finds few. Such searches share a query. */
const FEW = { values: 3, matches: 50 };

/** The documents whose list holds a value, or `undefined` if there may be too many. */
type Search = (value: string) => Promise<DocumentSnapshot[] | undefined>;

const listSchema = z.array(z.string());

function sharedSearch(collection: Query, field: FieldPath): Search {
  return pooled(MAX_ALTERNATIVES, async (values: string[]) => {
    const matching = collection.where(field, "array-contains-any", [...new Set(values)]);
    const { docs } = await matching.limit(FEW.matches + 1).get();
    if (docs.length > FEW.matches) return values.map(() => undefined);
    const lists = docs.map((snapshot) => listSchema.parse(snapshot.get(field)));
    return values.map((value) => docs.filter((_snapshot, at) => lists[at]?.includes(value)));
  });
}

function queriesFor(collection: Query, field: FieldPath, filter: Filter): Query[] {
  if ("equals" in filter) return [collection.where(field, "==", filter.equals)];
  if ("from" in filter)
    return [collection.where(field, ">=", filter.from).where(field, "<", filter.below).orderBy(field)];
  const queries = [];
  for (let at = 0; at < filter.containsAny.length; at += MAX_ALTERNATIVES) {
    queries.push(collection.where(field, "array-contains-any", filter.containsAny.slice(at, at + MAX_ALTERNATIVES)));
  }
  return queries;
}

/** Not one stream, which would time out under a caller that takes its time. */
async function* inPages(query: Query): AsyncIterable<DocumentSnapshot> {
  for (let rest = query; ;) {
    const { docs } = await rest.limit(PAGE_SIZE).get();
    yield* docs;
    if (docs.length < PAGE_SIZE) return;
    rest = query.startAfter(docs.at(-1));
  }
}

/** A document comes once for each of the filter's values that it holds, at most. */
export function matcherOn(firestore: Firestore): (name: string, filter: Filter) => AsyncIterable<DocumentSnapshot> {
  const searches = new Map<string, Search>();
  return async function* (name, filter) {
    const [collection, field] = [firestore.collection(name), new FieldPath("index", filter.field)];
    if ("containsAny" in filter && filter.containsAny.length <= FEW.values) {
      const key = `${name} ${filter.field}`;
      const search = searches.get(key) ?? sharedSearch(collection, field);
      searches.set(key, search);
      const found = await Promise.all(filter.containsAny.map(search));
      if (found.every((matches) => matches !== undefined)) return yield* found.flat();
    }
    for (const query of queriesFor(collection, field, filter)) yield* inPages(query);
  };
}
