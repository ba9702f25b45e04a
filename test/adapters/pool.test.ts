import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { pooled } from "../../shared/adapters/pool.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function heldPool(most: number) {
  const requests: ({ questions: string[] } & PromiseWithResolvers<string[]>)[] = [];
  const ask = pooled(most, (questions: string[]) => {
    requests.push({ questions, ...Promise.withResolvers<string[]>() });
    return requests.at(-1)!.promise;
  });
  return {
    ask,
    requests,
    sent: () => vi.advanceTimersByTimeAsync(0).then(() => requests.map(({ questions }) => questions.join(""))),
  };
}

test("a question never joins a request that has left, and those that must wait share the next", async () => {
  const { ask, requests, sent } = heldPool(3);
  void ask("a");
  expect(await sent()).toEqual(["a"]);
  void ask("b");
  expect(await sent()).toEqual(["a", "b"]);
  const waiting = ["c", "d", "e", "f"].map(ask);
  expect(await sent()).toEqual(["a", "b"]);

  for (const { resolve } of requests) resolve([]);
  expect(await sent()).toEqual(["a", "b", "cde", "f"]);
  for (const { questions, resolve } of requests) resolve(questions.map((question) => question.toUpperCase()));
  expect(await Promise.all(waiting)).toEqual(["C", "D", "E", "F"]);
});

test("a request that fails fails its own questions only", async () => {
  const { ask, requests, sent } = heldPool(2);
  const outcomes = Promise.allSettled(["a", "b", "c"].map(ask));
  await sent();
  requests[0].reject(new Error("unavailable"));
  requests[1].resolve(["C"]);
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected", "fulfilled"]);
});

test("requests that hang hold up later questions only for a moment", async () => {
  const { ask, sent } = heldPool(1);
  for (const question of ["a", "b", "c"]) void ask(question);
  expect(await sent()).toEqual(["a", "b"]);
  await vi.advanceTimersByTimeAsync(500);
  expect(await sent()).toEqual(["a", "b", "c"]);
});
