/** Safeguards to take out of the engine, one at a time, as `[file, text, replacement]`. A check must notice each. */
export const MUTANTS = {
  "operation lock": ["shared/engine/resource/write.ts", "lock ? joinLock(run, lock, whenHeld) : intend", "intend"],
  // The claim and the lock are stored before the call, but not what the call is for.
  "intent record": [
    "shared/engine/resource/write.ts",
    "await declare(run, kind, subject, write, intent);",
    `await declare(run, kind, subject, write, { ...intent, action: "update" }); run.remember({ intent });`,
  ],
  "ordering check": ["shared/engine/ingest.ts", "!isLater(sighting.order, order)", "false"],
  "dependency order": [
    "shared/engine/resolve.ts",
    "const { address, outputs, exists, usable, deleting } = dependency;",
    "const { address, outputs, deleting } = dependency, exists = true, usable = true;",
  ],
  "wake-up": ["shared/engine/outbox.ts", "signal && wakeUsers(run, signal)", "undefined"],
  "evidence rule": ["shared/engine/collector/collect.ts", "return { failure: error.message };", 'return "absent";'],
};
