/** Deletes a cloud resource, or leaves it behind. */
import { isFailure } from "../../google/failure.ts";
import { managerGet } from "../../google/manager.ts";
import type { Reader } from "../../google/reader.ts";
import type { JsonObject } from "../../json.ts";
import { addressIn, relativeName } from "../../kinds/address.ts";
import { isKnownKind, loadKind } from "../../kinds/catalogue.ts";
import type { ResourceKind, Subject } from "../../kinds/kind.ts";
import { deletionPolicy, refuseIfProtected } from "../annotations.ts";
import { takeClaim } from "../claims.ts";
import { abandonedUserOf, dependentsOf } from "../dependencies.ts";
import { DELETED, inProgress, type Outcome, Stop } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import { labelOf } from "../record.ts";
import type { Run } from "../run.ts";
import { reasonToKeep } from "./decide.ts";
import { noteDeletion, observe } from "./observe.ts";
import { mayBeOurs } from "./origin.ts";
import { perform } from "./write.ts";

/** How long a create whose answer was lost may still bring a resource about. */
const LOST_CREATE_MS = 60_000;
const NAMED_DEPENDENTS = 3;

async function isProjectGone({ address }: Subject, reader: Reader): Promise<boolean> {
  const { project } = address.params;
  if (!project) return false;
  return (await reader.get(managerGet("projects", project))).state === "DELETE_REQUESTED";
}

async function isParentGone(kind: ResourceKind, subject: Subject, reader: Reader): Promise<boolean> {
  const name = kind.parentName(subject.address);
  const [parentKind = ""] = kind.spec.fields?.[kind.parentField ?? ""]?.ref?.kinds ?? [];
  if (!name || !isKnownKind(parentKind)) return false;
  const parent = await loadKind(parentKind);
  if (!("observe" in parent)) return false;
  const address = addressIn(parent.names, relativeName(name), subject.address.params);
  return address !== undefined && !(await parent.observe({ ...subject, spec: {}, address }, reader));
}

/** Google answers 403 for what was inside something that is gone. That counts as absent only once it is confirmed. */
export async function observeForDeletion(
  run: Run,
  kind: ResourceKind,
  subject: Subject,
  reader: Reader,
): Promise<JsonObject | undefined> {
  try {
    const live = await observe(run, kind, subject);
    return live && kind.restore(subject, live) ? undefined : live;
  } catch (error) {
    if (!isFailure(error, "denied", "apiDisabled", "notFound", "refused")) throw error;
    const checks = await Promise.allSettled([isParentGone(kind, subject, reader), isProjectGone(subject, reader)]);
    if (checks.some((check) => check.status === "fulfilled" && check.value)) return undefined;
    throw error;
  }
}

/** Stops the pass while a managed resource still uses ours. */
export async function awaitDependents(run: Run, { address }: Subject, deleting: boolean): Promise<void> {
  const { holders, undecided } = await dependentsOf(run, address.name);
  if (holders.length > 0) {
    const named = holders
      .map(({ record }) => labelOf(record.object))
      .sort()
      .slice(0, NAMED_DEPENDENTS);
    const more = holders.length > named.length ? ` and ${holders.length - named.length} more` : "";
    const detail = `it is still used by ${named.join(", ")}${more}. It goes once they are deleted or no longer refer to it`;
    throw new Stop({
      ...inProgress(deleting, detail),
      waitsOn: holders
        .map(({ key }) => key)
        .sort()
        .slice(0, 20),
    });
  }
  if (undecided) throw new Stop({ ...inProgress(deleting, "checking what uses it"), retry: { backoffTo: 5000 } });
}

/** Works towards the resource's deletion. It returns once that is done, with a remark if Google cannot delete it. */
export async function removeResource(
  run: Run,
  kind: ResourceKind,
  subject: Subject,
  deleting: boolean,
): Promise<string | undefined> {
  refuseIfProtected(subject.annotations);
  await awaitDependents(run, subject, deleting);
  const isGuarded = kind.unlocksData && deletionPolicy(subject.annotations) !== "delete";
  const user = isGuarded ? await abandonedUserOf(run, subject.address.name) : undefined;
  if (user) return `${user} was abandoned, and its data depends on it`;
  const reader = readerFor(run);
  for (;;) {
    const live = await observeForDeletion(run, kind, subject, reader);
    if (!live) {
      const { intent } = run.state;
      if (intent?.action !== "create" || run.engine.now() - intent.at > LOST_CREATE_MS) return undefined;
      throw new Stop({
        ...inProgress(deleting, "making sure that an unanswered create made nothing"),
        retry: { backoffTo: 10_000 },
      });
    }
    const health = kind.health(live);
    if (health.state === "busy")
      throw new Stop({ ...inProgress(deleting, health.detail), retry: { backoffTo: 15_000 } });

    if (!run.state.origin) {
      const origin = mayBeOurs(kind, run.state.intent, live) ? "created" : "adopted";
      // Where Google chose the id, only the intent leads to the resource until that is pinned.
      if (origin === "created") await run.commit(takeClaim(run, kind.identify(subject.address, live)));
      run.remember({ origin, intent: undefined });
      const kept = reasonToKeep(kind, subject, run.state);
      if (kept) return kept;
    }
    const found = { ...subject, address: kind.identify(subject.address, live) };
    const { calls, preparing } = await kind.remove(found, live, reader);
    if (calls.length === 0) return "Google has no call that deletes it";
    const [action, summary] = preparing
      ? (["prepare", "clearing the way"] as const)
      : (["delete", "deleting the resource"] as const);
    noteDeletion(run, kind, live);
    await perform(run, kind, found, { action, summary, calls, purpose: calls.map(({ method, url }) => [method, url]) });
    if (!preparing) return undefined;
  }
}

/** The pass over an object that is being deleted. It needs nothing but the record: Secrets may be gone already. */
export async function deleteResource(run: Run, kind: ResourceKind, subject: Subject): Promise<Outcome> {
  const { origin, intent } = run.state;
  if (!origin && !intent) return DELETED;
  const kept = reasonToKeep(kind, subject, run.state) ?? (await removeResource(run, kind, subject, true));
  run.show({ kept: kept !== undefined });
  return kept ? { ...DELETED, message: `${subject.address.name} stays in the cloud, since ${kept}` } : DELETED;
}
