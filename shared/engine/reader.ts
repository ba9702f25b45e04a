/** The reader that a pass hands to its kind. */
import { type Reader, readerOf } from "../google/reader.ts";
import type { Run } from "./run.ts";
import { accessOf } from "./tenancy/admit.ts";
import { Memo } from "./tenancy/memo.ts";

const projectNumbers = new Memo<string>(() => Infinity);

/** A project's number never changes, and its id is never used again, so each tenant asks for it once. */
export function readerFor({ engine }: Run): Reader {
  const reader = readerOf(engine.google);
  return {
    ...reader,
    projectNumber: (id) =>
      projectNumbers.get(engine, `${accessOf(engine).tenant} ${id}`, () => reader.projectNumber(id)),
  };
}
