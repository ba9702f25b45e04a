/** Gets one share into its policy: leaves a request, waits for the batch, and takes the verdict. */
import { type GoogleFailure, isFailure } from "../../google/failure.ts";
import { readerOf } from "../../google/reader.ts";
import { sameJson } from "../../json.ts";
import { relativeName } from "../../kinds/address.ts";
import { isShutDown } from "../../kinds/policy/policies.ts";
import { backoff } from "../due.ts";
import { inProgress, type Outcome, outcomeOfError } from "../outcome.ts";
import type { Run, Transaction } from "../run.ts";
import { accessOf } from "../tenancy/admit.ts";
import { awaited, prerequisites } from "./admit.ts";
import { PolicyLock } from "./lock.ts";
import { setStanding, type Standing, standingIn } from "./memory.ts";
import { failureOf, readRequest, replacing, type Request } from "./requests.ts";
import { groundOfPolicy, type Share } from "./share.ts";
import { takeTurn } from "./turn.ts";

/** Each name that an object waits on is an entry in an index. The back-off covers any beyond these. */
const MOST_WAITS = 50;
const CLOCK_SKEW_MS = 1000;

/** One pass over an object. */
export interface Asker {
  run: Run;
  /** The edition of the object that the pass is about. */
  edition: number;
  deleting: boolean;
}

function putRequest({ engine, key }: Run, { policy }: Share, request: Request | undefined): Transaction {
  return async (work) => ({ work, writes: await replacing(engine.store, key, policy, request) });
}

/** The same while it queues and when it has failed, since a new name to wait on costs another pass at once. */
function waitsOf(share: Share): string[] {
  return [...new Set([...groundOfPolicy(share.policy), ...prerequisites(share, share.grants)])].slice(0, MOST_WAITS);
}

/** Records the share, which makes its grants count, and its request in one commit. */
async function post({ run, edition }: Asker, share: Share): Promise<void> {
  const at = run.engine.now();
  const earlier = standingIn(run, share.policy.name);
  const retried = earlier && sameJson(earlier.share, share) ? earlier : undefined;
  const { since = at, wasApplied = false } = earlier ?? {};
  // Before its time it was woken, because what it waits on has changed: the back-off starts again.
  const failures = at + CLOCK_SKEW_MS < (run.work.dueAt ?? 0) ? 0 : (retried?.failures ?? 0);
  const suspect = retried?.suspect ?? false;
  setStanding(run, share.policy.name, { share, since, wasApplied, isApplied: false, failures, suspect });
  const { tenant } = accessOf(run.engine);
  await run.commit(putRequest(run, share, { key: run.key, edition, at, share, tenant, suspect }));
}

function queued({ run, edition, deleting }: Asker, share: Share, after: number): Outcome {
  const waiting = inProgress(
    deleting,
    `waiting for the next write of the IAM policy of ${relativeName(share.policy.name)}`,
  );
  const { report } = run.work;
  // A failure stays in the status while it is tried again.
  const failure = (["UpdateFailed", "DeleteFailed"] as const).find((reason) => reason === report?.reason);
  const shown = failure && report?.edition === edition ? { reason: failure, message: report.message } : waiting;
  return { ...shown, waitsOn: waitsOf(share), retry: { after } };
}

/** Whether a revocation that failed has nothing to revoke. */
async function isMoot(
  { engine }: Run,
  { share, since, wasApplied }: Standing,
  failure: GoogleFailure,
): Promise<boolean> {
  if (share.grants.length > 0 || share.owns.length > 0) return false;
  if (failure.kind === "notFound") return true;
  // A fault that passes is waited out: another object may have gone, and left its equal grant for us to revoke.
  if (!isFailure(failure, "denied", "apiDisabled", "refused")) return false;
  if (!wasApplied && (await PolicyLock.read(engine, share.policy)).state.writtenAt < since) return true;
  return isShutDown(share.policy, readerOf(engine.google));
}

async function takeVerdict(
  { run, deleting }: Asker,
  request: Request,
  standing: Standing,
): Promise<Outcome | undefined> {
  const { share } = request;
  const { name, project } = share.policy;
  const failure = failureOf(request);
  if (!failure || (await isMoot(run, standing, failure))) {
    const applied = {
      ...standing,
      share: { ...share, retired: [] },
      wasApplied: true,
      isApplied: true,
      failures: 0,
      suspect: false,
    };
    setStanding(run, name, share.grants.length + share.owns.length > 0 ? applied : undefined);
    await run.commit(putRequest(run, share, undefined));
    return undefined;
  }

  const attempts = standing.failures;
  setStanding(run, name, { ...standing, failures: attempts + 1, suspect: failure.kind === "refused" });
  await run.commit(putRequest(run, share, undefined));
  const early = deleting ? undefined : await awaited(run, prerequisites(share, share.grants));
  if (early) return early;
  const outcome = outcomeOfError(failure, { deleting, attempts, project });
  if (!outcome?.retry || "after" in outcome.retry) throw failure;
  return {
    ...outcome,
    passing: false,
    waitsOn: waitsOf(share),
    retry: { after: backoff(attempts, outcome.retry.backoffTo) },
  };
}

/** `undefined` once the policy has the share. `blocked` says why no new request may be made, if none may. */
export async function ask(
  asker: Asker,
  share: Share,
  blocked?: () => Promise<Outcome | undefined>,
): Promise<Outcome | undefined> {
  const { run, edition } = asker;
  const { policy } = share;
  const ours = async (): Promise<Request | undefined> => {
    const found = await readRequest(run.engine.store, run.key, policy);
    const isOurs = found?.edition === edition && found.tenant === accessOf(run.engine).tenant;
    return isOurs && sameJson(found.share, share) ? found : undefined;
  };
  let request = await ours();
  if (!request) {
    const waiting = await blocked?.();
    if (waiting) return waiting;
    await post(asker, share);
  }
  if (!request?.verdict) {
    const after = await takeTurn(run, policy);
    if (after !== undefined) return queued(asker, share, after);
    request = await ours();
  }
  const standing = standingIn(run, policy.name);
  return request?.verdict && standing ? takeVerdict(asker, request, standing) : queued(asker, share, 0);
}
