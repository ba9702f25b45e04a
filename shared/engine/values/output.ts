/** Writes another object's values to a ConfigMap or a Secret. */
import { type JsonObject, objectAt, textAt } from "../../json.ts";
import type { OutputKind } from "../../kinds/derived.ts";
import { Refusal, type Resolved } from "../../kinds/kind.ts";
import type { Snapshot } from "../../messages/change.ts";
import type { Product } from "../../messages/product.ts";
import { HIDDEN } from "../../names.ts";
import { deletionPolicy, refuseIfProtected, stopIfPaused } from "../annotations.ts";
import { resolveStored } from "../dependencies.ts";
import { DELETED, type Outcome, UP_TO_DATE } from "../outcome.ts";
import { type Planning, type PlanResult, UNKNOWN } from "../planned.ts";
import { setProducts } from "../products.ts";
import type { Run } from "../run.ts";
import { sourceOfOutput, within } from "./links.ts";
import { readerOf, type ReadSource } from "./source.ts";
import { NotShared, reading } from "./stored.ts";
import { parseTemplate, render } from "./template.ts";

/** Sealed, it must fit in a record. */
const MOST_BYTES = 256 * 1024;

function destinationOf(spec: JsonObject, namespace: string): Omit<Product, "data"> {
  if (!spec.secret === !spec.configMap) throw new Refusal("give exactly one of spec.configMap and spec.secret");
  const given = spec.secret ?? spec.configMap;
  return {
    kind: spec.secret ? "Secret" : "ConfigMap",
    namespace: textAt(given, "namespace") || namespace,
    name: textAt(given, "name") ?? "",
    type: textAt(given, "type"),
  };
}

async function productOf({ object, spec }: Resolved, read: ReadSource): Promise<Product> {
  const destination = destinationOf(spec, object.namespace);
  const templates = Object.keys(objectAt(spec, "data")).map((key) => {
    const place = `spec.data.${key}`;
    if (!/^[-.\w]{1,253}$/.test(key)) throw new Refusal(`${place}: a key has only letters, digits, '-', '_' and '.'`);
    return { key, place, template: within(place, () => parseTemplate(textAt(spec, "data", key) ?? "")) };
  });
  const reader = readerOf(await read(sourceOfOutput(object, spec)), { isForSecret: destination.kind === "Secret" });
  let bytes = 0;
  const counted = (text: string, piece: string): string => {
    bytes += Buffer.byteLength(piece);
    if (bytes > MOST_BYTES) throw new Refusal(`the data is larger than ${MOST_BYTES / 1024} KiB`);
    return text + piece;
  };
  const entries = templates.map(
    ({ key, place, template }) => [key, within(place, () => render(template, reader).reduce(counted, ""))] as const,
  );
  return { ...destination, data: Object.fromEntries(entries) };
}

/** While a value is missing, what was last written stays as it is. Only the loss of consent takes it away. */
export async function reconcileOutput(run: Run, kind: OutputKind, snapshot: Snapshot): Promise<Outcome> {
  stopIfPaused(run, snapshot);
  run.show({ kept: deletionPolicy(snapshot.annotations) === "abandon" });
  if (snapshot.deleting) {
    if (!run.work.view.kept) refuseIfProtected(snapshot.annotations);
    return DELETED;
  }
  try {
    const { resolved } = await resolveStored(run, kind, snapshot);
    await setProducts(run, [await reading(run, (read) => productOf(resolved, read))]);
    return UP_TO_DATE;
  } catch (error) {
    if (error instanceof NotShared) await setProducts(run, []);
    throw error;
  }
}

/** A plan does not see the cluster, so an Output counts as a change only when its source does. */
export async function planOutput({ resolved, read }: Planning): Promise<PlanResult> {
  const { kind, data } = await productOf(resolved, read);
  if ((await read(sourceOfOutput(resolved.object, resolved.spec))).isSettled) return { action: "none" };
  const changes = Object.entries(data).map(([key, text]) => ({
    path: `spec.data.${key}`,
    to: kind === "Secret" ? HIDDEN : text,
  }));
  return { action: Object.values(data).some((text) => text.includes(UNKNOWN)) ? "create" : "update", changes };
}
