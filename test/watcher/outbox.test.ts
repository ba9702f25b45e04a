import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Outbox } from "../../watcher/outbox.ts";
import type { Context } from "../../watcher/ports.ts";
import { recordingLog } from "../adapters/support.ts";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function outboxOn(pubsub: { isDown?: boolean } = {}) {
  const messages: { at: number; sequences: number[] }[] = [];
  const publish = async (texts: string[]) => {
    if (pubsub.isDown) throw new Error("unavailable");
    messages.push({ at: Date.now(), sequences: texts.map((text) => JSON.parse(text).order.sequence) });
  };
  const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const context = { pubsub: { publish }, clock: { sleep }, log: recordingLog(), signal: new AbortController().signal };
  const outbox = new Outbox(context as unknown as Context, 1);
  return { messages, outbox, send: () => void outbox.send({ type: "inventory", uids: [] }) };
}

test("a stream of changes leaves in few messages, none held for long, and a lone one after it leaves at once", async () => {
  const { messages, send } = outboxOn();
  const EVERY = 10;
  for (let sent = 0; sent < 300; sent++) {
    send();
    await vi.advanceTimersByTimeAsync(EVERY);
  }
  await vi.advanceTimersByTimeAsync(1000);
  expect(messages.flatMap(({ sequences }) => sequences)).toEqual(Array.from({ length: 300 }, (_, at) => at + 1));
  expect(messages.length).toBeLessThan(20);
  expect(Math.max(...messages.map(({ at, sequences: [first] }) => at - (first - 1) * EVERY))).toBeLessThanOrEqual(250);

  send();
  await vi.advanceTimersByTimeAsync(0);
  expect(messages.at(-1)).toEqual({ at: 4000, sequences: [301] });
});

test("a Pub/Sub outage holds senders back, and then everything leaves in full messages", async () => {
  const pubsub = { isDown: true };
  const { messages, outbox, send } = outboxOn(pubsub);
  let sent = 0;
  void (async () => {
    for (; sent < 2000; sent++) await outbox.room().then(send);
  })();
  await vi.advanceTimersByTimeAsync(600_000);
  expect(sent).toBeLessThan(200);

  pubsub.isDown = false;
  await vi.advanceTimersByTimeAsync(60_000);
  expect(new Set(messages.flatMap(({ sequences }) => sequences)).size).toBe(2000);
  expect(Math.max(...messages.map(({ sequences }) => sequences.length))).toBe(50);
  expect(messages.length).toBeLessThan(50);
});
