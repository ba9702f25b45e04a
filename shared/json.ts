import * as z from "zod";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** For values that came out of `JSON.parse`, whose insides need no second walk. */
export const jsonObjectSchema = z.custom<JsonObject>(isObject, "expected an object");

/** `undefined` when it is not JSON. The error of `JSON.parse` is dropped because it quotes the text, which may be secret. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

export type Path = readonly string[];

export function getAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce((value, key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

/** A copy of `root` with `value` at `path`. `undefined` removes the key. */
export function withAt(root: JsonObject, path: Path, value: Json | undefined): JsonObject {
  const [key, ...rest] = path;
  if (key === undefined) return isObject(value) ? { ...root, ...value } : root;
  const { [key]: child, ...others } = root;
  if (rest.length === 0) return value === undefined ? others : { ...root, [key]: value };
  if (value === undefined && !isObject(child)) return root;
  return { ...root, [key]: withAt(isObject(child) ? child : {}, rest, value) };
}

export function textAt(root: Json | undefined, ...path: Path): string | undefined {
  const value = getAt(root, path);
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

export function objectAt(root: Json | undefined, ...path: Path): JsonObject {
  const value = getAt(root, path);
  return isObject(value) ? value : {};
}

export function listAt(root: Json | undefined, ...path: Path): Json[] {
  const value = getAt(root, path);
  return Array.isArray(value) ? value : [];
}

export function objectsAt(root: Json | undefined, ...path: Path): JsonObject[] {
  return listAt(root, ...path).filter(isObject);
}

/** JSON text with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, item: unknown) =>
    isObject(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || canonical(a) === canonical(b);
}
