/** Lists a kind's resources in a project, from its description alone. */
import { isFailure } from "../../google/failure.ts";
import type { Reader } from "../../google/reader.ts";
import { isObject, type JsonObject, listAt, objectAt, objectsAt, textAt } from "../../json.ts";
import type { GoogleRequest } from "../../ports/google.ts";
import {
  type Address,
  addressOf,
  lastSegment,
  type Params,
  parseName,
  placeholdersOf,
  relativeName,
} from "../address.ts";
import type { Method } from "../facts.ts";
import type { ResourceKind } from "../kind.ts";
import { buildCall } from "../rest/calls.ts";
import { templateUpTo } from "../rest/locate.ts";

/** A resource as a list shows it. Parts of its name that only its spec can give are still missing. */
export interface Listed {
  address: Address;
  live: JsonObject;
}

const PLACES = ["location", "region", "zone"];

function parentPlaceholder(kind: ResourceKind, template: string): string | undefined {
  const address = addressOf(template, {});
  return (
    kind.parentField && placeholdersOf(template).find((name) => kind.namingField(address, name) === kind.parentField)
  );
}

/** The collection's own list method. A kind that is a part of another resource has only that one's. */
function listMethod(kind: ResourceKind, template: string): Method | undefined {
  const { list } = kind.methodsAt(addressOf(template, {}));
  const parent = parentPlaceholder(kind, template);
  const own = parent ? template.slice(templateUpTo(template, parent).length) : template;
  const known = ["project", ...placeholdersOf(templateUpTo(template, parent ?? "project")), ...PLACES];
  const isFilled = list && placeholdersOf(list.url).every((name) => known.includes(name));
  return isFilled && own.includes(`/${lastSegment(list.url)}/{`) ? list : undefined;
}

/** It is an item of a list in its parent, as a NAT is of its router, and so has the parent's methods. */
function isPartOfParent(kind: ResourceKind, template: string): boolean {
  const { list } = kind.methodsAt(addressOf(template, {}));
  return !!list && template.includes(`/${lastSegment(list.url)}/{${parentPlaceholder(kind, template) ?? ""}}/`);
}

/** The name templates of the collections that can be listed inside a project. */
export function listableNames(kind: ResourceKind): string[] {
  return kind.names.filter((template) => {
    const list = listMethod(kind, template);
    if (!list) return isPartOfParent(kind, template);
    return !!kind.parentField || list.url.includes("{project}") || Object.values(list.query ?? {}).includes("project");
  });
}

const isCompute = (url: string): boolean => url.includes("//compute.");

/** No wildcard stands for a region, in a host or outside Compute. A child is listed where its parent is. */
export function needsLocation(kind: ResourceKind, template: string): boolean {
  const url = listMethod(kind, template)?.url ?? "";
  return !kind.parentField && url.includes("{region}") && !isCompute(url);
}

function placesIn(template: string, place: string): Params {
  const places = placeholdersOf(template).filter((name) => PLACES.includes(name));
  return Object.fromEntries(places.map((name) => [name, place]));
}

/** Compute lists all regions or zones at once, in pages that are keyed by place. */
async function aggregated(request: GoogleRequest, reader: Reader): Promise<JsonObject[]> {
  const [, base, places = "", collection = ""] = /^(.*)\/(regions|zones)\/-\/(\w+)/.exec(request.url) ?? [];
  const url = new URL(`${base ?? ""}/aggregated/${collection}`);
  const items: JsonObject[] = [];
  for (;;) {
    const page = await reader.get({ method: "GET", url: url.href });
    for (const [place, lists] of Object.entries(objectAt(page, "items"))) {
      if (place.startsWith(places)) items.push(...objectsAt(lists, collection));
    }
    const token = textAt(page, "nextPageToken");
    if (!token) return items;
    url.searchParams.set("pageToken", token);
  }
}

async function itemsOf(list: Method, address: Address, reader: Reader): Promise<JsonObject[]> {
  const key = list.items ?? lastSegment(list.url);
  const at = (params: Params): GoogleRequest => buildCall(list, address, { params });
  const request = at({ ...placesIn(address.template, "-"), ...address.params });
  if (/\/(regions|zones)\/-\//.test(request.url) && isCompute(request.url)) return aggregated(request, reader);
  try {
    return await reader.list(request, key);
  } catch (error) {
    const [base, wildcard] = request.url.split("/locations/-/");
    if (!wildcard || !isFailure(error, "refused", "notFound")) throw error;
    // Some APIs, such as KMS, take no wildcard.
    const locations = await reader.list({ method: "GET", url: `${base ?? ""}/locations` }, "locations");
    const lists = locations.map((each) => reader.list(at({ location: textAt(each, "locationId") }), key));
    return (await Promise.all(lists)).flat();
  }
}

function addressOfItem(kind: ResourceKind, within: Address, item: JsonObject): Address {
  const { template } = within;
  const identity = Object.entries(kind.identityAt(within));
  const linked = [textAt(item, "selfLink"), textAt(item, "name")]
    .map((text) => (text?.includes("projects/") ? parseName(template, text) : undefined))
    .find(Boolean);
  const valueOf = (placeholder: string): string | undefined => {
    const member = identity.find(([, source]) => source === placeholder)?.[0];
    const own = member === undefined ? undefined : textAt(item, ...member.split("."));
    if (placeholder === "id") return own ?? (kind.generatesId ? undefined : lastSegment(textAt(item, "name") ?? ""));
    const text = own ?? textAt(item, placeholder);
    return text && PLACES.includes(placeholder) ? lastSegment(text) : text;
  };
  const found = placeholdersOf(template).map((name) => [name, linked?.[name] ?? valueOf(name)] as const);
  return kind.identify(addressOf(template, { ...Object.fromEntries(found), ...within.params }), item);
}

/** Where to list: all of a project, or only what is in one of its resources or locations. */
export interface ListScope {
  project: string;
  parent?: Listed;
  location?: string;
}

export async function listResources(
  kind: ResourceKind,
  template: string,
  { project, parent, location }: ListScope,
  reader: Reader,
): Promise<Listed[]> {
  const placeholder = parentPlaceholder(kind, template);
  const inherited =
    parent && placeholder ? parseName(templateUpTo(template, placeholder), relativeName(parent.address.name)) : {};
  if (!inherited) return [];
  const within = addressOf(template, { ...(location && placesIn(template, location)), ...inherited, project });
  const list = listMethod(kind, template);
  const member = /\/(\w+)\/\{id\}/.exec(template)?.[1] ?? "";
  const items = list
    ? await itemsOf(list, within, reader)
    : listAt(parent?.live, member).map((item) => (isObject(item) ? item : { name: lastSegment(textAt(item) ?? "") }));
  return items.map((live) => ({ address: addressOfItem(kind, within, live), live }));
}
