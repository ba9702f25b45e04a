import { Command, InvalidArgumentError } from "commander";
import type { ImportCommandOptions } from "../import.ts";
import { outputOption, parseNamespace } from "./options.ts";

const HELP = `
It only reads, with your Application Default Credentials. The manifests plan as no change.
It exits 0, or 2 if something could not be read or was left out. Standard error says what.

Examples:
  cloudtether import --project shop-prod > shop.yaml
  cloudtether import --project shop-prod 'SQL*' PubSubTopic -n shop
  cloudtether import --project shop-prod 'VertexAI*' --locations us-central1,europe-west4`;

function parseProject(text: string): string {
  if (/^([a-z][a-z0-9.-]*:)?[a-z][a-z0-9-]*$/.test(text)) return text;
  throw new InvalidArgumentError("Give the project's id, such as shop-prod, and not its number or name.");
}

function parseLocations(text: string, earlier: string[] = []): string[] {
  const locations = text.split(",").map((each) => each.trim());
  if (locations.every((each) => /^[a-z]+(-[a-z0-9]+)*[0-9]*$/.test(each)))
    return [...new Set([...earlier, ...locations])];
  throw new InvalidArgumentError("Give regions, zones or other locations with commas between, such as us-central1,eu.");
}

export function importCommand(): Command {
  return new Command("import")
    .description("print manifests for a project's existing resources")
    .argument("[patterns...]", 'kinds to import, such as "SQL*"; all by default')
    .requiredOption("--project <id>", "the Google Cloud project", parseProject)
    .option("-n, --namespace <name>", "the namespace to write into the manifests", parseNamespace)
    .option("--locations <list>", "where to look for kinds whose API lists one location at a time", parseLocations)
    .addOption(outputOption("yaml", "json"))
    .addHelpText("after", HELP)
    .action(async (patterns: string[], options: ImportCommandOptions) => {
      const { runImport } = await import("../import.ts");
      process.exitCode = await runImport(patterns, options);
    });
}
