/** One pass over an object that contributes to IAM policies. */
import { digest } from "../../digest.ts";
import { send } from "../../google/reader.ts";
import { sameJson } from "../../json.ts";
import { describeGrant, type Grant, grantsIn } from "../../kinds/policy/grants.ts";
import type { PolicyKind } from "../../kinds/policy/kind.ts";
import { isOfGoogle } from "../../kinds/policy/principals.ts";
import { isOn } from "../../kinds/switches.ts";
import type { Snapshot } from "../../messages/change.ts";
import { ANNOTATION } from "../../names.ts";
import { deletionPolicy, refuseIfProtected, stopIfPaused } from "../annotations.ts";
import { resolveStored, waitFor } from "../dependencies.ts";
import { DELETED, type Outcome, UP_TO_DATE } from "../outcome.ts";
import { readerFor } from "../reader.ts";
import { needsOf } from "../resource/needs.ts";
import type { Run } from "../run.ts";
import { admit, awaited, claimAuthority, prerequisites } from "./admit.ts";
import { ask, type Asker } from "./ask.ts";
import { othersOf } from "./counting.ts";
import { type Edit, editOf, isChange } from "./edit.ts";
import { memorize, recall, standingIn } from "./memory.ts";
import { type Share, sharesOf, succeeding, withdrawn } from "./share.ts";

const NAMED_GRANTS = 3;

function listed(grants: readonly Grant[]): string {
  const more = grants.length > NAMED_GRANTS ? ` and ${grants.length - NAMED_GRANTS} more` : "";
  return grants.slice(0, NAMED_GRANTS).map(describeGrant).join(", ") + more;
}

function describeEdit({ added, removed }: Edit): string {
  const sides = [added.length > 0 && `lacks ${listed(added)}`, removed.length > 0 && `also has ${listed(removed)}`];
  return sides.filter(Boolean).join(", and ");
}

function noteSpared(run: Run, edit: Edit): void {
  const spared = edit.spared.filter((grant) => !isOfGoogle(grant));
  if (spared.length === 0 || recall(run).spared === digest(spared)) return;
  memorize(run, { spared: digest(spared) });
  run.note("Normal", "GrantKept", `No object declares ${listed(spared)}. It stays, so that nobody is locked out`);
}

/** Reads the policy, fills the status from it, and says how it differs from the share. */
async function look(run: Run, kind: PolicyKind, share: Share): Promise<Edit> {
  const live = grantsIn(await send(run.engine.google, share.policy.read));
  if (kind.outputs) run.show({ outputs: kind.outputs(share.grants, live) });
  const edit = await editOf(live, [share], othersOf(run.engine, share.policy));
  noteSpared(run, edit);
  return edit;
}

async function observeOnly(run: Run, kind: PolicyKind, shares: readonly Share[]): Promise<Outcome> {
  for (const share of shares) {
    const edit = await look(run, kind, share);
    if (isChange(edit)) return { reason: "Drifted", message: `The policy is only observed, and ${describeEdit(edit)}` };
  }
  return UP_TO_DATE;
}

async function uphold(
  asker: Asker,
  kind: PolicyKind,
  wanted: Share,
  unready: () => Promise<Outcome | undefined>,
): Promise<Outcome | undefined> {
  const { run } = asker;
  const standing = standingIn(run, wanted.policy.name);
  const share = succeeding(standing?.share, wanted);
  // A new share always goes through a batch: a read of its own could miss a revocation that is on its way.
  const edit = standing?.isApplied && sameJson(standing.share, share) ? await look(run, kind, share) : undefined;
  if (edit && !isChange(edit)) return undefined;

  const outcome = await ask(asker, share, async () => {
    const waiting = (await unready()) ?? (await awaited(run, prerequisites(share, edit?.added ?? share.grants)));
    if (edit && !waiting) run.note("Normal", "Drifted", `Repairing the policy, which ${describeEdit(edit)}`);
    return waiting;
  });
  if (!outcome && (kind.outputs ?? share.authoritative)) await look(run, kind, { ...share, retired: [] });
  return outcome;
}

/** Works on every item, and joins the outcomes of those that are not done. */
async function each<T>(
  items: readonly T[],
  work: (item: T) => Promise<Outcome | undefined>,
): Promise<Outcome | undefined> {
  const outcomes: Outcome[] = [];
  for (const item of items) {
    const outcome = await work(item);
    if (outcome) outcomes.push(outcome);
  }
  const delays = outcomes.flatMap(({ retry }) => (retry && "after" in retry ? retry.after : []));
  const waitsOn = outcomes.flatMap((outcome) => outcome.waitsOn ?? []);
  return (
    outcomes[0] && { ...outcomes[0], waitsOn, ...(delays.length > 0 && { retry: { after: Math.min(...delays) } }) }
  );
}

/** Revokes its grants in every policy but those of `kept`. */
function leave(asker: Asker, kept: readonly Share[]): Promise<Outcome | undefined> {
  const left = recall(asker.run).standings.filter(
    ({ share }) => !kept.some(({ policy }) => policy.name === share.policy.name),
  );
  return each(left, ({ share }) => ask(asker, withdrawn(share)));
}

async function remove(asker: Asker, { annotations }: Snapshot): Promise<Outcome> {
  if (recall(asker.run).standings.length === 0) return DELETED;
  if (deletionPolicy(annotations) === "abandon" || isOn(annotations, ANNOTATION.observeOnly)) {
    return { ...DELETED, message: "Its grants stay in the cloud, since it is abandoned or only observed" };
  }
  refuseIfProtected(annotations);
  return (await leave(asker, [])) ?? DELETED;
}

export async function reconcilePolicy(run: Run, kind: PolicyKind, snapshot: Snapshot): Promise<Outcome> {
  stopIfPaused(run, snapshot);
  const asker = { run, edition: run.record.edition, deleting: snapshot.deleting };
  if (snapshot.deleting) return remove(asker, snapshot);

  const { project, standings } = recall(run);
  const pinned = project && standings.length > 0 && { [ANNOTATION.project]: project };
  const namespaceAnnotations = { ...snapshot.namespaceAnnotations, ...pinned };
  const { resolved, targets, snapshot: taken } = await resolveStored(run, kind, { ...snapshot, namespaceAnnotations });
  const { missing, unready } = needsOf(targets, false);
  const waiting = await waitFor(run, missing);
  if (waiting) return waiting;

  const asked = await sharesOf(kind, resolved, taken.spec, readerFor(run));
  const isObserving = isOn(snapshot.annotations, ANNOTATION.observeOnly);
  const shares = await Promise.all(asked.map((share) => admit(run, share, isObserving ? "use" : "manage")));
  if (isObserving) return observeOnly(run, kind, shares);

  await claimAuthority(run, shares);
  memorize(run, { project: resolved.scope.project });
  const granting = await each(shares, (share) => uphold(asker, kind, share, () => waitFor(run, unready)));
  // The new grants come before the old ones go.
  return granting ?? (await leave(asker, shares)) ?? UP_TO_DATE;
}
