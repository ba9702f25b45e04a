/** Programs from conda-forge, installed under .tools on first use. */
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { runStep } from "./child.js";
import { codeOf, ensureOnce } from "./lock.js";
import { ROOT } from "./root.js";

export const TOOLS = join(ROOT, ".tools");

const DATA_ONLY = ["discovery"];

const NO_MICROMAMBA = `micromamba is not on the PATH. It installs Node 24 and the Kubernetes API server into ${TOOLS}.
Get it with \`brew install micromamba\`, or see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`;

/**
 * Installs an environment, unless it is there and its file is unchanged.
 * @param {string} name `base` for environment.yml, or the name of a file in bin/environments
 * @returns {Promise<string>} its prefix: programs are in `PREFIX/bin`
 */
export async function installTools(name) {
  const file = name === "base" ? "environment.yml" : `bin/environments/${name}.yml`;
  const prefix = join(TOOLS, name);
  const receipt = `${prefix}.installed`;
  // An environment holds its own path, so one that was moved is installed again.
  const wanted = `${prefix}\n${readFileSync(join(ROOT, file), "utf8")}`;
  const isInstalled = () => existsSync(prefix) && existsSync(receipt) && readFileSync(receipt, "utf8") === wanted;

  await ensureOnce(micromambaLock(), isInstalled, async () => {
    for (const path of [receipt, prefix]) rmSync(path, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--file", join(ROOT, file)];
    args.push("--override-channels", "--channel", "conda-forge", ...(DATA_ONLY.includes(name) ? ["--no-deps"] : []));
    await runStep(`installing the programs of ${file}`, "micromamba", args).catch((error) => {
      throw codeOf(error) === "ENOENT" ? new Error(NO_MICROMAMBA) : error;
    });
    writeFileSync(receipt, wanted);
  });
  return prefix;
}

/** One for all of a user's environments and clones: micromamba can fail while another rewrites their shared cache. */
function micromambaLock() {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "cloudtether", "micromamba.lock");
}

/** The folder of Google's Discovery documents. */
export async function discoveryFolder() {
  return join(await installTools("discovery"), "googleapiclient/discovery_cache/documents");
}
