// @ts-check
// npm's `prepare` script: builds dist/ for `npm pack`, and for a project that installs this one from a git URL.

import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";

const { npm_command: command, npm_config_local_prefix: project = "." } = process.env;
// npm also runs this after installing a checkout's own packages, which the build itself asks for.
const isOwnInstall = command !== "pack" && command !== "publish" && realpathSync(project) === realpathSync(".");

if (!isOwnInstall) {
  // The outer npm's flags must not reach the build's `npm ci`, nor the build's output that of `npm pack --json`.
  const env = { ...process.env, npm_config_dry_run: "false", npm_config_global: "false", KUBEREEL_WITHOUT_ARTICLE: "1" };
  const { error, status } = spawnSync("cargo", ["xtask", "dist"], { env, stdio: ["ignore", 2, 2] });
  if (error) console.error(`kubereel is built with Rust (https://rustup.rs), and cargo did not start: ${error.message}`);
  process.exitCode = status ?? 1;
}
