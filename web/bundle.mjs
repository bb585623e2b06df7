// Trunk's hook: bundles the TypeScript and the styles into the site that trunk is assembling.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { preplayLessons } from "./preplay.mjs";

const outdir = process.env.TRUNK_STAGING_DIR;
if (!outdir) throw new Error("TRUNK_STAGING_DIR is not set: run `cargo xtask dist` or `trunk build`");

const common = { absWorkingDir: fileURLToPath(new URL(".", import.meta.url)), bundle: true, minify: true };

// An unoptimised engine would take too long at every rebuild.
const preplayed = process.env.TRUNK_PROFILE === "debug" ? [] : await preplayLessons(outdir);
const version = createHash("sha256").update(readFileSync(join(outdir, "kubereel-web_bg.wasm"))).digest("hex").slice(0, 8);

try {
  const { outputFiles } = await build({ ...common, entryPoints: ["css/element.css"], write: false });
  await build({
    ...common,
    entryPoints: ["js/page.ts", "js/kubereel.ts", "js/editor.ts", "css/page.css", "css/kubereel.css"],
    entryNames: "[name]",
    define: { STYLES: JSON.stringify(outputFiles[0]?.text), PREPLAYED: JSON.stringify(preplayed), BUILD: JSON.stringify(version) },
    outdir,
    format: "esm",
    target: "es2022",
  });
} catch (error) {
  // esbuild has already printed compile errors, with their source lines.
  if (!(error instanceof Error && "errors" in error)) throw error;
  process.exitCode = 1;
}
