/** Sorts a resource's references by what they mean for it now. Pure. */
import type { Target } from "../resolve.ts";

export interface Needs {
  /** Without these the spec cannot even be read. */
  missing: Target[];
  /** These must be ready before a write. */
  unready: Target[];
  /** These are set once their targets exist, which need this resource first. */
  late: Target[];
  /** These were only needed for the create, and may be gone by now. Their fields have not left the spec. */
  spent: Target[];
  holds: string[];
}

export function needsOf(targets: readonly Target[], exists: boolean): Needs {
  const current = targets.filter(({ site }) => !(exists && site.field.ref?.once));
  const ordering = current.filter(({ site }) => !site.field.ref?.late);
  return {
    missing: ordering.filter(({ wait, value }) => wait && value === undefined),
    unready: ordering.filter(({ wait }) => wait),
    late: current.filter(({ site, wait }) => site.field.ref?.late && wait),
    spent: targets.filter((target) => !current.includes(target) && target.value === undefined),
    holds: [
      ...new Set(ordering.flatMap(({ site, address }) => (address && !site.field.ref?.once ? address.name : []))),
    ].sort(),
  };
}

/** The spec's paths of some targets, as fields and not as items. */
export function pathsOf(targets: readonly Target[]): string[] {
  return targets.map(({ site }) => site.path.replace(/\[.*/, ""));
}
