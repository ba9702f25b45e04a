/** Manifests for a project's resources. Each has been planned, and changes nothing. */
import { readerOf } from "../../google/reader.ts";
import { canonical, type JsonObject, withAt } from "../../json.ts";
import { describeProblem, specProblems } from "../../kinds/spec-schema.ts";
import type { GoogleResponse, Transport } from "../../ports/google.ts";
import { plan, type PlanInput } from "../plan.ts";
import type { Planned } from "../planned.ts";
import { Discovery, type Found, type Omission } from "./discover.ts";
import { labelsAndAnnotations, linkedSpec, named, type Named, Targets } from "./objects.ts";

export interface ImportOptions {
  project: string;
  kinds: readonly string[];
  namespace?: string | undefined;
  /** Where to look for the kinds whose API lists one location at a time. */
  locations?: readonly string[] | undefined;
}

export interface Imported {
  manifests: JsonObject[];
  omissions: Omission[];
}

/** Each time that a resource does not plan as unchanged, it gives up more: references by name, fields, and itself. */
interface Candidate extends Named {
  setbacks: number;
}

/** The check then sees the cloud as the listing did, and costs no second call. */
function remembering(google: Transport): Transport {
  const answers = new Map<string, Promise<GoogleResponse>>();
  return (request) => {
    const key = canonical([request.method, request.url, request.body]);
    const answer = answers.get(key) ?? google(request);
    answers.set(key, answer);
    return answer;
  };
}

const problemsOf = ({ kind, spec }: Found): string[] => specProblems(kind.spec, spec).map(describeProblem);

/** Two kinds can share a collection. A resource goes to the valid one that says most about it. */
function onePerResource(resources: readonly Found[]): Found[] {
  const worth = (found: Found): number => (problemsOf(found).length > 0 ? 0 : canonical(found.spec).length);
  const groups = Map.groupBy(resources, ({ address }) => address.name).values();
  return [
    ...groups.flatMap((group) =>
      group.length > 1 ? group.toSorted((a, b) => worth(b) - worth(a)).slice(0, 1) : group,
    ),
  ];
}

function inputOf(candidate: Candidate, targets: Targets, namespace: string): PlanInput {
  const { kind, name, setbacks } = candidate;
  const spec = linkedSpec(
    candidate,
    targets,
    ({ path }) => setbacks === 0 || path === `spec.${kind.parentField ?? ""}`,
  );
  const fixed = { generation: 1, deleting: false, namespaceAnnotations: {}, secretFaults: [] };
  return {
    object: { kind: kind.name, namespace, name },
    snapshot: { ...fixed, ...labelsAndAnnotations(candidate), spec },
  };
}

function manifestOf({ kind, name }: Named, { snapshot }: PlanInput, namespace: string | undefined): JsonObject {
  const { labels, annotations, spec } = snapshot;
  const metadata = {
    name,
    ...(namespace && { namespace }),
    ...(Object.keys(labels).length > 0 && { labels }),
    annotations,
  };
  return { apiVersion: `${kind.group}/${kind.version}`, kind: kind.name, metadata, spec };
}

/** Gives why the resource must be left out, if it must. */
function setBack(candidate: Candidate, { changes, error, action }: Planned): string | undefined {
  if (++candidate.setbacks === 1) return undefined;
  if (candidate.setbacks > 2 || action === "error" || action === "create") {
    return error ?? `its manifest would ${action === "create" ? "name another resource" : "change it"}`;
  }
  for (const { path } of changes) {
    candidate.spec = withAt(candidate.spec, path.replace(/\[.*/, "").split(".").slice(1), undefined);
  }
  return problemsOf(candidate)[0];
}

export async function importProject(
  { project, kinds, namespace, locations = [] }: ImportOptions,
  transport: Transport,
): Promise<Imported> {
  const google = remembering(transport);
  const discovery = new Discovery(project, locations, readerOf(google));
  const { omissions } = discovery;
  const isKept = ({ kind, address }: Found, message: string | undefined): boolean => {
    if (message) omissions.push({ kind: kind.name, resource: address.name, cause: "failed", message });
    return !message;
  };
  const found = onePerResource((await Promise.all(kinds.map((kind) => discovery.resourcesOf(kind)))).flat());
  let candidates = named(found.filter((each) => isKept(each, problemsOf(each)[0]))).map((each) => ({
    ...each,
    setbacks: 0,
  }));

  for (;;) {
    const targets = new Targets(candidates);
    const objects = candidates.map((candidate) => ({ candidate, input: inputOf(candidate, targets, project) }));
    const results = await plan(
      objects.map(({ input }) => input),
      google,
    );
    if (results.every(({ action }) => action === "none")) {
      return { manifests: objects.map(({ candidate, input }) => manifestOf(candidate, input, namespace)), omissions };
    }
    // An error that comes from a referred object is that object's to mend.
    const isAtFault = ({ action, error = "" }: Planned): boolean =>
      action !== "none" && !/^reference .* has an error/.test(error);
    candidates = candidates.filter((candidate, index) => {
      const result = results[index];
      return !result || !isAtFault(result) || isKept(candidate, setBack(candidate, result));
    });
  }
}
