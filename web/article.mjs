// @ts-check
// Builds the example article into the site, with mdBook and the command line of this checkout.

import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BOOK = fileURLToPath(new URL("../examples/article", import.meta.url));

/** @param {string} site */
export function buildArticle(site) {
  if (process.env.KUBEREEL_WITHOUT_ARTICLE) return;
  if (spawnSync("mdbook", ["--version"]).error) {
    console.error("note: the site has no example article, since mdbook is not on PATH; `cargo xtask dist` installs it");
    return;
  }
  const env = {
    ...process.env,
    MDBOOK_PREPROCESSOR__KUBEREEL__COMMAND: "cargo run --quiet -- mdbook",
    MDBOOK_PREPROCESSOR__KUBEREEL__SITE: site,
  };
  execFileSync("mdbook", ["build", BOOK, "--dest-dir", join(site, "article")], { env, stdio: "inherit" });
}
