/** Carries out a procedure's steps, each under its lock and on a fresh lease. */
import { digest } from "../../digest.ts";
import { operationId, progressOf } from "../../google/operation.ts";
import { send } from "../../google/reader.ts";
import type { Effects, Todo } from "../../kinds/procedure.ts";
import { noteOperationEnd } from "../automation/transitions.ts";
import { keep } from "../kept-values.ts";
import { joinLock } from "../locks.ts";
import { failed, inProgress, PATIENT_ATTEMPTS, Stop } from "../outcome.ts";
import { learnLength, nextPoll } from "../polling/lengths.ts";
import { readerFor } from "../reader.ts";
import type { Run } from "../run.ts";

const isDeleting = (run: Run): boolean => run.record.snapshot?.deleting ?? false;

/** Stops the pass while the operation that a step started is running. */
export async function awaitOperation(run: Run): Promise<void> {
  const { intent } = run.state;
  if (!intent?.operation) return;
  const askedAt = run.engine.now();
  const operation = await readerFor(run).find({ method: "GET", url: intent.operation.url });
  const progress = operation && progressOf(operation);
  if (progress?.state === "running") {
    const detail = `${intent.summary} (operation ${intent.operation.id}: ${progress.detail})`;
    throw new Stop({
      ...inProgress(isDeleting(run), detail),
      retry: await nextPoll(run, intent, askedAt),
    });
  }
  if (progress) noteOperationEnd(run, intent, progress.state === "succeeded");
  run.remember({ intent: undefined });
  if (progress?.state === "succeeded") await learnLength(run, intent);
  if (progress?.state !== "failed") return;
  run.remember({ lastWrite: undefined });
  throw progress.failure;
}

/** Returns once the lock is ours, and otherwise stops the pass in its queue. */
export async function takeLock(run: Run, lock: string): Promise<void> {
  await run.commit(joinLock(run, lock, (work) => Promise.resolve({ work, writes: [] })));
  if (run.state.hasLock) return;
  throw new Stop({
    ...inProgress(isDeleting(run), `waiting for another operation on ${lock} to finish`),
    queued: true,
  });
}

function effectsOf(run: Run, summary: string, request: string): Effects {
  const { engine } = run;
  return {
    async remember(memory) {
      run.remember({ applied: await keep(engine.keys, memory, true) });
      await run.commit();
    },
    send: (call) => send(engine.google, call),
    follow({ operationUrl }, answer) {
      const id = operationId(answer);
      if (!id || !operationUrl) throw new Error(`Google named no operation for ${summary}`);
      const operation = { id, url: operationUrl(id) };
      run.remember({ intent: { action: "update", summary, at: engine.now(), requestId: id, request, operation } });
    },
  };
}

export async function act(run: Run, step: Todo): Promise<void> {
  const { summary } = step;
  const request = digest([summary, run.record.edition]);
  if (run.state.lastWrite?.request === request) {
    run.remember({ lastWrite: undefined });
    const report = run.work.attempts < PATIENT_ATTEMPTS ? inProgress : failed;
    throw new Stop({ ...report(isDeleting(run), `${summary} has had no effect`), retry: { backoffTo: 600_000 } });
  }
  await step.act(effectsOf(run, summary, request));
  run.remember({ lastWrite: { request, at: run.engine.now() } });
  await awaitOperation(run);
}
