/** What applying some objects would do. It makes the engine's own decisions, and only reads. */
import { GoogleFailure } from "../google/failure.ts";
import { canonical, type JsonObject } from "../json.ts";
import { isKnownKind, loadKind } from "../kinds/catalogue.ts";
import { Refusal } from "../kinds/kind.ts";
import { referredObject, sitesOf } from "../kinds/sites.ts";
import { assertValidSpec } from "../kinds/spec-schema.ts";
import type { ObjectName, Snapshot } from "../messages/change.ts";
import { HIDDEN } from "../names.ts";
import type { Transport } from "../ports/google.ts";
import { driverOf } from "./drivers.ts";
import { explain } from "./outcome.ts";
import { type Planned, plannedError, type Planning, type PlanResult, type Previous, UNKNOWN } from "./planned.ts";
import { labelOf } from "./record.ts";
import { type Dependency, resolve, type Target } from "./resolve.ts";
import { needsOf } from "./resource/needs.ts";
import { dependenciesOf, linksOf } from "./values/links.ts";
import { mutate } from "./values/mutate.ts";
import { plannedSource } from "./values/planned.ts";
import type { ReadSource, Source } from "./values/source.ts";

export interface PlanInput {
  object: ObjectName;
  /** What is wrong with its spec. That is all that the plan says of it, but others can still refer to it. */
  invalid?: string | undefined;
  /** A plan never uses a secret's value, so it cannot show one. */
  snapshot: Snapshot;
  /** From a cluster. Without it, no field counts as removed. */
  previous?: Previous | undefined;
}

/** An object that cannot even be read comes as its error. */
type Given = PlanInput | Planned;

const nameOf = (given: Given): ObjectName => ("action" in given ? given : given.object);
const nothing = (): Promise<undefined> => Promise.resolve(undefined);

function dependencyOf(object: ObjectName, { address, status = {} }: Omit<PlanResult, "action">): Dependency {
  return { object, address, outputs: status, exists: true, usable: true, kept: false, gone: false, deleting: false };
}

/** The target of a late reference may need its user, so only its name is worked out. */
async function namedOnly({ object, snapshot }: PlanInput): Promise<Dependency> {
  const kind = await loadKind(object.kind);
  const { resolved } = await resolve({ kind, object, snapshot }, { object: nothing, owner: nothing, secrets: {} });
  return dependencyOf(object, kind.driver === "resource" ? { address: kind.locate(resolved) } : {});
}

function errorResult(error: unknown): PlanResult {
  if (error instanceof GoogleFailure) return { action: "error", error: explain(error) };
  if (error instanceof Refusal) return { action: "error", error: error.message };
  throw error;
}

class Planner {
  readonly #inputs: Map<string, Given>;
  readonly #google: Transport;
  readonly #results = new Map<string, Promise<PlanResult>>();
  readonly #toCreate = new Set<string>();
  /** The values that each object's mutations took. */
  readonly #taken = new Map<string, JsonObject | undefined>();
  /** Who waits for whom, to find a cycle before it would hang. */
  readonly #waits = new Map<string, string[]>();

  constructor(inputs: readonly Given[], google: Transport) {
    this.#inputs = new Map(inputs.map((input) => [labelOf(nameOf(input)), input]));
    this.#google = google;
  }

  resultOf(input: Given): Promise<PlanResult> {
    if ("action" in input) return Promise.resolve(input);
    const label = labelOf(input.object);
    const result =
      this.#results.get(label) ??
      this.#plan(input).catch((error: unknown) => errorResult(input.invalid ? new Refusal(input.invalid) : error));
    this.#results.set(label, result);
    return result;
  }

  #chain(from: string, to: string, seen = new Set<string>()): string[] | undefined {
    if (from === to) return [to];
    if (seen.has(from)) return undefined;
    seen.add(from);
    for (const next of this.#waits.get(from) ?? []) {
      const rest = this.#chain(next, to, seen);
      if (rest) return [from, ...rest];
    }
    return undefined;
  }

  #order(user: string, label: string): void {
    const cycle = this.#chain(label, user);
    if (cycle) throw new Refusal(`the references form a cycle: ${[user, ...cycle].join(" -> ")}. Remove one of them`);
    this.#waits.set(user, [...(this.#waits.get(user) ?? []), label]);
  }

  async #dependency(user: string, name: ObjectName, isLate: boolean): Promise<Dependency | undefined> {
    const label = labelOf(name);
    const input = this.#inputs.get(label);
    if (!input) return undefined;
    if (isLate && "snapshot" in input) return namedOnly(input);
    this.#order(user, label);
    const result = await this.resultOf(input);
    if (result.error) throw new Refusal(`reference ${label} has an error: ${result.error}`.slice(0, 1000));
    if (result.action === "create") this.#toCreate.add(label);
    return dependencyOf(name, result);
  }

  async #plan(input: PlanInput): Promise<PlanResult> {
    return driverOf(await loadKind(input.object.kind)).plan(await this.#prepare(input));
  }

  async #source(user: string, object: ObjectName): Promise<Source> {
    if (!isKnownKind(object.kind)) throw new Refusal(`Cloudtether has no kind ${object.kind}`);
    const label = labelOf(object);
    const input = this.#inputs.get(label);
    await this.#dependency(user, object, false);
    if (!input || "action" in input) throw new Refusal(`reference ${label} is not found`);
    return plannedSource(
      { ...input, kind: await loadKind(object.kind) },
      await this.resultOf(input),
      this.#taken.get(label),
    );
  }

  #planParts(parts: PlanInput[]): Promise<PlanResult[]> {
    for (const part of parts) this.#inputs.set(labelOf(part.object), part);
    return Promise.all(parts.map((part) => this.resultOf(part)));
  }

  /** Any other object's plan may be waiting for its peers, and so cannot be waited for by one of them. */
  async #needsOnlyResources({ object, snapshot }: PlanInput, seen = new Set<string>()): Promise<boolean> {
    const referred = sitesOf(await loadKind(object.kind), snapshot.spec).flatMap(
      (site) => referredObject(site, object.namespace) ?? [],
    );
    for (const label of [...referred, ...linksOf(object, snapshot).reads].map(labelOf)) {
      const input = this.#inputs.get(label);
      if (!input || "action" in input || seen.has(label)) continue;
      seen.add(label);
      const isResource = "locate" in (await loadKind(input.object.kind));
      if (!isResource || !(await this.#needsOnlyResources(input, seen))) return false;
    }
    return true;
  }

  async #peers(driver: string): Promise<Planning[]> {
    const peers = this.#inputs.values().map(async (input) => {
      const isPeer = "snapshot" in input && (await loadKind(input.object.kind)).driver === driver;
      return isPeer && (await this.#needsOnlyResources(input)) ? this.#prepare(input).catch(() => []) : [];
    });
    return (await Promise.all(peers)).flat();
  }

  async #prepare(input: PlanInput): Promise<Planning> {
    const { object } = input;
    const self = labelOf(object);
    const kind = await loadKind(object.kind);
    const read: ReadSource = (source) => this.#source(self, source);
    // These give no value, and one that is not in the files may well be in the cluster. Only a cycle matters.
    for (const name of dependenciesOf(object, input.snapshot.annotations)) this.#order(self, labelOf(name));
    const { snapshot, taken } = await mutate({ ...input, kind }, {}, read);
    this.#taken.set(self, taken);
    if (taken && !canonical(taken).includes(UNKNOWN)) assertValidSpec(kind.spec, snapshot.spec);

    const sites = sitesOf(kind, snapshot.spec);
    const lateSites = sites.filter(({ field }) => field.ref?.late);
    const late = new Set(lateSites.flatMap((site) => referredObject(site, object.namespace) ?? []).map(labelOf));
    const present = sites.filter(({ path }) => !snapshot.secretFaults.some((fault) => fault.path === path));
    const resolution = await resolve(
      { kind, object, snapshot },
      {
        object: (name) => this.#dependency(self, name, late.has(labelOf(name))),
        owner: nothing,
        secrets: Object.fromEntries(present.map(({ path }) => [path, btoa(HIDDEN)])),
        unknown: UNKNOWN,
      },
    );
    const [missing] = needsOf(resolution.targets, false).missing;
    if (missing?.wait) throw new Refusal(missing.wait.message);
    const isToBeCreated = ({ dependency }: Target): boolean =>
      !!dependency && this.#toCreate.has(labelOf(dependency.object));
    const peers = (): Promise<Planning[]> => this.#peers(kind.driver);
    const planParts = (parts: PlanInput[]): Promise<PlanResult[]> => this.#planParts(parts);
    return {
      ...resolution,
      previous: input.previous,
      written: snapshot.spec,
      google: this.#google,
      peers,
      isToBeCreated,
      read,
      planParts,
    };
  }
}

/** One object's error never stops the others. References resolve among `inputs`. */
export function plan(inputs: readonly Given[], google: Transport): Promise<Planned[]> {
  const planner = new Planner(inputs, google);
  return Promise.all(
    inputs.map(async (input) => {
      if ("invalid" in input && input.invalid) return plannedError(input.object, input.invalid);
      const { address, ...result } = await planner.resultOf(input);
      return { ...nameOf(input), changes: [], requests: [], status: {}, ...result };
    }),
  );
}
