/** Writes to the cloud: the intent first, then the call, and its operation in later steps. */
import { digest } from "../../digest.ts";
import { GoogleFailure, isFailure } from "../../google/failure.ts";
import { operationId, type Progress, progressOf } from "../../google/operation.ts";
import { send } from "../../google/reader.ts";
import { type JsonObject, objectAt } from "../../json.ts";
import { lastSegment } from "../../kinds/address.ts";
import type { Call, ResourceKind, Subject } from "../../kinds/kind.ts";
import { type GoogleRequest, Withheld } from "../../ports/google.ts";
import { noteOperationEnd } from "../automation/transitions.ts";
import { dropIdleClaim, takeClaim } from "../claims.ts";
import { hideSentSecrets, siblingIds } from "../dependencies.ts";
import { joinLock, leaveLock } from "../locks.ts";
import { flush } from "../outbox.ts";
import { failed, inProgress, Stop } from "../outcome.ts";
import { learnLength, nextPoll } from "../polling/lengths.ts";
import { readerFor } from "../reader.ts";
import type { Intent, KeptValues, State } from "../record.ts";
import { type Run, type Transaction, withState } from "../run.ts";
import { keepSecretOutputs } from "./secret-outputs.ts";

export interface Write {
  action: Intent["action"];
  summary: string;
  /** Several only when none of them starts an operation. */
  calls: Call[];
  /** What the write is for, without secret values. If that is the same after a success, the write had no effect. */
  purpose: unknown;
  applied?: KeptValues;
  /** What counts as applied from the sending until the success. */
  meanwhile?: KeptValues;
  /** Cloud names that the resource uses from now on. */
  holds?: readonly string[];
  isLabelled?: boolean;
}

/** How long a write that Google accepted may take to show in its answers. */
const CONSISTENCY_MS = 10_000;

const isDeleting = (run: Run): boolean => run.record.snapshot?.deleting ?? false;

/** Never loops on a write that changes nothing. */
function checkProgress(run: Run, request: string, summary: string): void {
  const { lastWrite } = run.state;
  if (lastWrite?.request !== request) return;
  if (run.engine.now() - lastWrite.at < CONSISTENCY_MS) {
    throw new Stop({ ...inProgress(isDeleting(run), summary), retry: { backoffTo: CONSISTENCY_MS / 4 } });
  }
  run.remember({ lastWrite: undefined });
  const detail = `Google accepted the call for ${summary}, but its answers do not show it`;
  throw new Stop({ ...failed(isDeleting(run), detail), retry: { after: 1800_000 } });
}

function intentFor(run: Run, { action, summary, applied, isLabelled, calls: [call] }: Write, request: string): Intent {
  const earlier = run.state.intent?.action === action ? run.state.intent : undefined;
  // A create that may have gone through stays the same request, whatever the spec has become.
  const isSame = earlier && (earlier.request === request || (action === "create" && earlier.request !== ""));
  const requestId = isSame ? earlier.requestId : run.engine.newId();
  // If an earlier create did go through, its values are the ones in the cloud.
  return {
    action,
    summary,
    at: run.engine.now(),
    requestId,
    request,
    applied: (action === "create" && earlier?.applied) || applied,
    existingIds: earlier?.existingIds,
    isRepeatable: call?.requestIdParameter !== undefined && call.operationUrl !== undefined,
    isLabelled: earlier ? earlier.isLabelled && isLabelled : isLabelled,
  };
}

/** Commits the intent together with the claim and the lock. Stops the pass if another holds the lock. */
async function declare(run: Run, kind: ResourceKind, subject: Subject, write: Write, intent: Intent): Promise<void> {
  const holds = [...new Set([...run.state.holds, ...(write.holds ?? [])])];
  const createdAt = write.action === "create" && !run.state.intent ? intent.at : run.state.createdAt;
  const applied = write.meanwhile ?? run.state.applied;
  const intend: Transaction = (work) =>
    takeClaim(run, subject.address)(withState(work, { intent, holds, createdAt, applied }));
  // A spec that is being deleted may no longer resolve.
  const lock = (isDeleting(run) && run.state.operatesOn) || kind.lock(subject);
  if (run.state.lock && run.state.lock !== lock) await run.commit(leaveLock(run));
  const mustReadAgain = kind.rewritesParent && !run.state.hasLock;
  const whenHeld: Transaction = mustReadAgain ? (work) => Promise.resolve({ work, writes: [] }) : intend;
  await run.commit(lock ? joinLock(run, lock, whenHeld) : intend);
  if (run.state.intent === intent) return;
  if (run.state.hasLock)
    throw new Stop({ ...inProgress(isDeleting(run), write.summary), queued: true, retry: { after: 0 } });
  throw new Stop({
    ...inProgress(isDeleting(run), `waiting for another operation on ${lock ?? ""} to finish`),
    queued: true,
  });
}

function requestOf({ method, url, body, requestIdParameter }: Call, requestId: string): GoogleRequest {
  const repeatable = requestIdParameter ? `${url.includes("?") ? "&" : "?"}${requestIdParameter}=${requestId}` : "";
  return { method, url: url + repeatable, ...(body && { body }) };
}

/** Records that the intended write has taken effect, and lets the next in the lock's queue go at once. */
async function conclude(run: Run, kind: ResourceKind, intent: Intent, result: JsonObject): Promise<void> {
  const { address, applied, lock } = run.state;
  const isCreate = intent.action === "create";
  const done: Partial<State> = {
    intent: undefined,
    lastWrite: { request: intent.request, at: run.engine.now() },
    applied: intent.applied ?? applied,
    ...(isCreate && { origin: "created", unfinished: true }),
    ...(isCreate && kind.reading.never && { memory: result }),
  };
  const identified = address && isCreate ? kind.identify(address, result) : address;
  // The intent goes only with the commit that pins Google's id, since nothing else leads to the resource.
  if (identified && identified !== address)
    await run.commit((work) => takeClaim(run, identified)(withState(work, done)));
  else run.remember(done);
  if (intent.action === "delete") {
    run.remember({ origin: undefined, applied: undefined, unfinished: undefined, lastWrite: undefined });
    run.show({ exists: false, usable: false, secrets: undefined });
  }
  if (!lock && intent.action !== "delete") return;
  await run.commit(leaveLock(run), dropIdleClaim(run));
  await flush(run);
}

/** Stops the pass while the operation runs, and throws its failure. */
async function follow(
  run: Run,
  kind: ResourceKind,
  intent: Intent,
  progress: Progress,
  askedAt?: number,
): Promise<void> {
  if (progress.state !== "running") noteOperationEnd(run, intent, progress.state === "succeeded");
  if (progress.state === "succeeded") return conclude(run, kind, intent, progress.result);
  if (progress.state === "running") {
    const detail = `${intent.summary} (operation ${lastSegment(intent.operation?.id ?? "")}: ${progress.detail})`;
    throw new Stop({
      ...inProgress(isDeleting(run), detail),
      retry: await nextPoll(run, intent, askedAt),
    });
  }
  if (intent.action === "delete" && progress.failure.kind === "notFound") return conclude(run, kind, intent, {});
  await hideSentSecrets(run, kind);
  // A create that fails can leave a broken resource behind, which is ours. The next try is a new request.
  const leftover = intent.action === "create" && progress.failure.kind !== "alreadyExists";
  run.remember({ intent: leftover ? { ...intent, operation: undefined, request: "", at: 0 } : undefined });
  throw progress.failure;
}

/** Looks at the recorded operation, if there is one. It returns only once that is over. */
export async function pollOperation(run: Run, kind: ResourceKind): Promise<void> {
  const { intent } = run.state;
  if (!intent?.operation) return;
  const askedAt = run.engine.now();
  const operation = await readerFor(run)
    .find({ method: "GET", url: intent.operation.url })
    .catch((error: unknown) => {
      // Its project may be gone. Either way the resource itself will say more.
      if (isFailure(error, "denied", "apiDisabled")) return undefined;
      throw error;
    });
  if (!operation) {
    run.remember({ intent: { ...intent, operation: undefined } });
    return;
  }
  await follow(run, kind, intent, progressOf(operation), askedAt);
  await learnLength(run, intent);
}

/** Makes a write. It returns only once that has taken effect, with the resource if Google's answer was that. */
export async function perform(
  run: Run,
  kind: ResourceKind,
  subject: Subject,
  write: Write,
): Promise<JsonObject | undefined> {
  const request = digest([write.action, write.purpose, run.edition]);
  checkProgress(run, request, write.summary);
  const { intent: earlier, createdAt, applied } = run.state;
  const takeBack = (): void => run.remember({ intent: earlier, createdAt, applied });
  const intent = intentFor(run, write, request);
  await declare(run, kind, subject, write, intent);
  if (write.action === "create" && kind.existingIds && !intent.existingIds) {
    const listed = await kind.existingIds(subject, readerFor(run));
    // A list that lags may lack what another object has just made.
    const unlisted = kind.reading.lagMs ? await siblingIds(run, kind.parentName(subject.address), subject.address) : [];
    run.remember({ intent: { ...intent, existingIds: [...new Set([...listed, ...unlisted])] } });
    await run.commit();
  }
  // What the edit has withdrawn may be gone by now: a reference, or the leave to delete.
  if (run.record.edition !== run.edition) {
    takeBack();
    throw new Stop({ ...inProgress(isDeleting(run), write.summary), queued: true, retry: { after: 0 } });
  }

  const removes = write.action === "delete" || write.action === "prepare";
  const answers = await Promise.all(
    write.calls.map((call) =>
      send(run.engine.google, requestOf(call, intent.requestId)).catch((error: unknown) => {
        if (removes && isFailure(error, "notFound")) return undefined;
        // After a clear refusal this call made nothing, though an earlier one whose answer was lost may have.
        if (error instanceof Withheld || (error instanceof GoogleFailure && error.kind !== "unknown")) takeBack();
        throw error;
      }),
    ),
  );
  const [call] = write.calls;
  const [answer] = answers;
  if (write.action === "create" && answer && kind.secretOutputs?.issued) {
    await keepSecretOutputs(run, kind.secretOutputs.issued(answer));
    await run.commit(takeClaim(run, kind.identify(subject.address, answer)));
  }
  return takeAnswer(run, kind, { ...intent, applied: write.applied }, call, answer);
}

/**
 * For a resource that is there, while the operation of our create is not known. A repeat under the same request id
 * makes nothing: it gives that operation, or else shows that the resource is somebody else's.
 */
export async function repeatCreate(run: Run, kind: ResourceKind, intent: Intent, call: Call): Promise<void> {
  const answer = await send(run.engine.google, requestOf(call, intent.requestId)).catch((error: unknown) => {
    if (isFailure(error, "alreadyExists")) return undefined;
    throw error;
  });
  if (answer) await takeAnswer(run, kind, intent, call, answer);
  else run.remember({ intent: undefined });
}

async function takeAnswer(
  run: Run,
  kind: ResourceKind,
  applying: Intent,
  call: Call | undefined,
  answer: JsonObject | undefined,
): Promise<JsonObject | undefined> {
  const operation = call?.operationAt ? objectAt(answer, call.operationAt) : answer;
  const id = operation && call?.operationUrl && operationId(operation);
  if (!id || !call.operationUrl) {
    await conclude(run, kind, applying, answer ?? {});
    return call?.returnsResource ? answer : undefined;
  }
  const running = { ...applying, operation: { id, url: call.operationUrl(id) } };
  run.remember({ intent: running });
  await follow(run, kind, running, progressOf(operation));
  return undefined;
}
