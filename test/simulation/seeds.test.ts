import { expect, test } from "vitest";
import { describeFailure, runSeeds } from "./runner.ts";

const PATIENCE = 600_000;

test(
  "the first 200 seeds pass, and one that is run alone takes the same course",
  async () => {
    const { results } = await runSeeds({ count: 200, wantsTrace: true });
    expect(results.filter(({ failure }) => failure).map(describeFailure)).toEqual([]);
    const longest = results.toSorted((a, b) => b.trace.length - a.trace.length)[0];
    const [alone] = (await runSeeds({ first: longest.seed, count: 1, wantsTrace: true })).results;
    expect(alone.trace).toEqual(longest.trace);
  },
  PATIENCE,
);

test.each([
  [6817, "an object vanishes while its first message is on its way"],
  [11_661, "a grant that another object left behind is revoked through a passing fault"],
  [16_393, "a key whose create got no answer is deleted, though the store fails as it is found"],
  [16_518, "a result meets a successor that a restore gave the same version"],
  [56_228, "a cluster does not count as emptied while a record passes from one object to the next"],
])("seed %i passes: %s", async (first) => {
  const { results } = await runSeeds({ first, count: 1 });
  expect(results.filter(({ failure }) => failure).map(describeFailure)).toEqual([]);
});

test(
  "a failure names its seed and its check, and comes again",
  async () => {
    const mutant = "operation lock";
    const failed = (await runSeeds({ count: 200, mutant, mostFailures: 1 })).results.at(-1);
    expect(describeFailure(failed)).toContain(`Seed ${failed.seed} fails the lock check`);
    const [again] = (await runSeeds({ first: failed.seed, count: 1, mutant })).results;
    expect(describeFailure(again)).toBe(describeFailure(failed));
  },
  PATIENCE,
);
