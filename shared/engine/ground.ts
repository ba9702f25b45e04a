/** What a resource uses without referring to it: its project and its API. With either gone, it could not be deleted. */
import { MANAGER } from "../google/manager.ts";
import type { Address } from "../kinds/address.ts";

function groundIn(project: string, api: string): string[] {
  return [`${MANAGER}/projects/${project}`, `serviceusage.googleapis.com/projects/${project}/services/${api}`];
}

export function groundOf({ name, params: { project } }: Address): string[] {
  const [host = ""] = name.split("/");
  return project ? groundIn(project, host) : [];
}

export function isGround(cloudName: string): boolean {
  const [, , project = "", , api = ""] = cloudName.split("/");
  return groundIn(project, api).includes(cloudName);
}
