import { expect, test } from "vitest";
import { planInputs } from "../../cli/plan/inputs.ts";
import { whyUnlistable } from "../../shared/engine/import/discover.ts";
import { importProject } from "../../shared/engine/import/import.ts";
import { plan } from "../../shared/engine/plan.ts";
import { kindNames, loadKind } from "../../shared/kinds/catalogue.ts";
import { newWorld } from "../world/world.ts";
import { sampleOf } from "./samples.ts";

const kinds = await Promise.all(kindNames.map(loadKind));
const importable = kinds.filter((kind) => !whyUnlistable(kind));

/** They are inside what is not imported. What is imported beside them must still hold. */
const LEFT_OUT = ["DiscoveryEngineServingConfig", "DiscoveryEngineSession", "VMwareEngineExternalAddress"];

test.each(importable.map(({ name }) => name))("%s is imported, and then plans as no change", async (kind) => {
  const { needed, object } = sampleOf(kind);
  const { user, gcp, engine } = await newWorld();
  // Only what belongs to the project is imported.
  await user.apply([...needed, { ...object, spec: { ...object.spec, organizationRef: undefined } }]);
  const writes = gcp.writes().length;

  const asked = [...new Set([...needed, object].map((each) => each.kind))].filter((name) => kindNames.includes(name));
  const places = [...needed, object].flatMap(({ spec }) => spec?.location ?? spec?.region ?? spec?.zone ?? []);
  const locations = [...new Set(places)];
  const { manifests, omissions } = await importProject(
    { project: "demo-project", kinds: asked, locations },
    engine.google,
  );
  const given = manifests.map((value) => ({ ...value, value, where: () => "imported" }));
  const results = await plan(await planInputs(given, "elsewhere"), engine.google);

  expect(omissions.filter((each) => each.cause !== "unlistable")).toEqual([]);
  const hasIt = (list) => list.some((each) => each.kind === kind);
  expect([hasIt(manifests), hasIt(omissions)]).toEqual(LEFT_OUT.includes(kind) ? [false, true] : [true, false]);
  expect(results.filter(({ action }) => action !== "none")).toEqual([]);
  expect(gcp.writes()).toHaveLength(writes);
});
