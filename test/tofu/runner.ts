/** Runs OpenTofu with Google's provider in a temporary folder, offline and with every connection kept on loopback. */
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cp, glob, mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { installTools } from "../../bin/tools.js";

/** The provider's name for each API, and where Google serves it. */
const ENDPOINTS = {
  cloud_billing: "cloudbilling.googleapis.com/v1/",
  compute: "compute.googleapis.com/compute/v1/",
  // The provider cuts "/dns/v1/" off for one of its clients, and the dot keeps the host in what is left.
  dns: "dns.googleapis.com/./dns/v1/",
  iam: "iam.googleapis.com/v1/",
  iam_beta: "iam.googleapis.com/v1/",
  pubsub: "pubsub.googleapis.com/v1/",
  resource_manager: "cloudresourcemanager.googleapis.com/v1/",
  service_networking: "servicenetworking.googleapis.com/v1/",
  service_usage: "serviceusage.googleapis.com/v1/",
  sql: "sqladmin.googleapis.com/sql/v1beta4/",
  storage: "storage.googleapis.com/storage/v1/",
};

export interface TofuOptions {
  /** A folder to copy. */
  from?: string;
  /** Further files, by name. An object is written as JSON, which suits `main.tf.json`. */
  files?: Record<string, string | object>;
  /** A simulator's URL. With it, the provider is configured to call that and to use `project`. */
  gcpEndpoint?: string;
  project?: string;
  /** The provider's settings that differ from its defaults. */
  settings?: object;
}

/** By default the provider looks at an operation every 10 s. */
export const QUICK_POLLS = { poll_interval: "200ms" };

/** Stands in for a proxy and for the metadata server, and refuses everything. */
async function startBarrier() {
  const refused: string[] = [];
  const server = createServer((request, response) => {
    refused.push(request.url!);
    response.writeHead(403).end();
  }).on("connect", (request, socket) => {
    refused.push(request.url!);
    socket.on("error", () => undefined).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, refused, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function providerFor(gcpEndpoint: string, project: string, settings: object) {
  const endpoints = Object.entries(ENDPOINTS).map(([api, base]) => [
    `${api}_custom_endpoint`,
    `${gcpEndpoint}/${base}`,
  ]);
  return {
    terraform: { required_providers: { google: { source: "hashicorp/google" } } },
    provider: {
      google: { project, access_token: "administrator", ...settings, ...Object.fromEntries(endpoints) },
    },
  };
}

/** conda-forge files the provider under Terraform's registry, and OpenTofu looks for it under its own. */
async function mirror(prefix: string, dir: string) {
  const installed = join(prefix, "plugins", "registry.terraform.io");
  for await (const platform of glob("hashicorp/google/*/*", { cwd: installed })) {
    const link = join(dir, "registry.opentofu.org", platform);
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(installed, platform), link);
  }
  return dir;
}

export async function openTofu({
  from,
  files = {},
  gcpEndpoint,
  project = "demo-project",
  settings = {},
}: TofuOptions) {
  const prefix = await installTools("opentofu");
  const dir = await mkdtemp(join(tmpdir(), "cloudtether-tofu-"));
  if (from) await cp(from, dir, { recursive: true });
  const provider = gcpEndpoint ? { "provider.tf.json": providerFor(gcpEndpoint, project, settings) } : {};
  for (const [name, content] of Object.entries({ ...provider, ...files })) {
    await mkdir(dirname(join(dir, name)), { recursive: true });
    await writeFile(join(dir, name), typeof content === "string" ? content : JSON.stringify(content));
  }

  const plugins = await mirror(prefix, join(dir, ".plugins"));
  const barrier = await startBarrier();
  // Nothing is inherited, so no credentials, settings or proxy exceptions of the user's are found.
  const env = {
    HOME: dir,
    TF_IN_AUTOMATION: "1",
    TF_INPUT: "0",
    TF_CLI_ARGS: "-no-color",
    HTTP_PROXY: `http://${barrier.host}`,
    HTTPS_PROXY: `http://${barrier.host}`,
    GCE_METADATA_HOST: barrier.host,
  };

  /** Gives what it printed, or throws with that. */
  async function run(...args: string[]): Promise<string> {
    const options = { cwd: dir, env, maxBuffer: Infinity };
    const { stdout } = await promisify(execFile)(join(prefix, "bin", "tofu"), args, options).catch((error) => {
      throw new Error(`tofu ${args.join(" ")} failed:\n${error.stdout.slice(-3000)}\n${error.stderr}`);
    });
    return stdout;
  }

  return {
    dir,
    run,
    /** The outside addresses that it asked for, and was refused. */
    refused: barrier.refused,
    /** `folder` is within `dir`. */
    init: (folder = ".") => run(`-chdir=${folder}`, "init", "-backend=false", `-plugin-dir=${plugins}`),
    apply: (...flags: string[]) => run("apply", "-auto-approve", ...flags),
    destroy: (...flags: string[]) => run("destroy", "-auto-approve", ...flags),
    /** Throws, with the plan, unless it is empty. */
    expectNoChanges: (...flags: string[]) => run("plan", "-detailed-exitcode", ...flags),
    async [Symbol.asyncDispose]() {
      barrier.server.close().closeAllConnections();
      await rm(dir, { recursive: true, force: true });
    },
  };
}
