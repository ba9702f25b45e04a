/** Lets the Cloud Tasks client be bundled. Google's other clients need no help. */
import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";

/** The package's own entry adds two beta versions and 4 MB of message classes, none of which the client uses. */
const CLIENT = fileURLToPath(new URL("v2/cloud_tasks_client.js", import.meta.resolve("@google-cloud/tasks")));

/** It reads JSON files by paths that it computes, which a bundler cannot follow. */
const READS_JSON = /getJSON\(path\.join\(dirname, ([^)]+)\)\)/g;

function requireOf(_call: string, quotedParts: string): string {
  return `require("./${posix.join(...quotedParts.replaceAll("'", "").split(", "))}")`;
}

export const cloudTasks: Plugin = {
  name: "cloud-tasks",
  setup(build) {
    build.onResolve({ filter: /^@google-cloud\/tasks$/ }, () => ({ path: CLIENT }));
    build.onLoad({ filter: /cloud_tasks_client\.js$/ }, async ({ path }) => {
      const contents = (await readFile(path, "utf8")).replaceAll(READS_JSON, requireOf);
      if (contents.includes("getJSON(")) throw new Error(`${path} reads a file that would not be in the bundle`);
      return { contents };
    });
  },
};
