/** An object's share in a policy: what it wants there, and what it has given up. */
import * as z from "zod";
import type { Reader } from "../../google/reader.ts";
import type { JsonObject } from "../../json.ts";
import { Refusal, type Resolved } from "../../kinds/kind.ts";
import { distinct, grantSchema, idOf } from "../../kinds/policy/grants.ts";
import type { PolicyKind } from "../../kinds/policy/kind.ts";
import { findPolicy, type Policy, policySchema } from "../../kinds/policy/policies.ts";
import { groundOf } from "../ground.ts";

export const shareSchema = z.object({
  policy: policySchema,
  grants: z.array(grantSchema),
  /** It declared these before. They go, unless another object declares them. */
  retired: z.array(grantSchema),
  owns: z.array(z.string()),
  authoritative: z.boolean(),
});
export type Share = z.infer<typeof shareSchema>;

/** What a spec asks for, with each policy under its one name. No policy has been read or written yet. */
export function sharesOf(
  kind: PolicyKind,
  { spec, scope }: Resolved,
  written: JsonObject,
  reader: Reader,
): Promise<Share[]> {
  const { project = "" } = scope;
  const shares = kind
    .declare({ spec, written, project })
    .map(async ({ holder, grants, owns = [], authoritative = false }) => {
      const policy = await findPolicy(holder, project, reader);
      if (!policy.isContainer && grants.some((grant) => "service" in grant)) {
        throw new Refusal(`A ${holder.kind} has no audit configs. Set them on its project, folder or organization`);
      }
      return { policy, grants, retired: [], owns, authoritative };
    });
  return Promise.all(shares);
}

/** Cloud names of a policy's project and API. */
export const groundOfPolicy = ({ name, project }: Policy): string[] =>
  groundOf({ name, template: name, params: { project } });

/** `wanted`, with whatever of `earlier` it no longer has to be revoked. */
export function succeeding(earlier: Share | undefined, wanted: Share): Share {
  const kept = new Set(wanted.grants.map(idOf));
  const before = earlier ? distinct([...earlier.retired, ...earlier.grants]) : [];
  return { ...wanted, retired: before.filter((grant) => !kept.has(idOf(grant))) };
}

export function withdrawn(share: Share): Share {
  return succeeding(share, { ...share, grants: [], owns: [] });
}
