/** What a resource uses without referring to it: its project and its API. With either gone, it could not be deleted. */
import type { Address } from "../kinds/address.ts";

const GROUND =
  /^(cloudresourcemanager\.googleapis\.com\/projects\/[^/]+|serviceusage\.googleapis\.com\/projects\/[^/]+\/services\/[^/]+)$/;

export function groundOf({ name, params: { project } }: Address): string[] {
  if (!project) return [];
  const [host = ""] = name.split("/");
  return [
    `cloudresourcemanager.googleapis.com/projects/${project}`,
    `serviceusage.googleapis.com/projects/${project}/services/${host}`,
  ];
}

export function isGround(cloudName: string): boolean {
  return GROUND.test(cloudName);
}
