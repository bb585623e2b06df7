// Trunk's hook: bundles the TypeScript and the styles into the site that trunk is assembling.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { buildArticle } from "./article.mjs";
import { preplayLessons } from "./preplay.mjs";

const MODULES = ["page", "element", "viewer", "engine"];

const outdir = process.env.TRUNK_STAGING_DIR;
if (!outdir) throw new Error("TRUNK_STAGING_DIR is not set: run `cargo xtask dist` or `trunk build`");

// The oldest browsers that docs/embedding.md names. esbuild lowers syntax and adds prefixes for them.
const target = ["es2022", "chrome123", "firefox128", "safari17.5", "ios17.5"];
const common = { absWorkingDir: fileURLToPath(new URL(".", import.meta.url)), bundle: true, minify: true, target };

// An unoptimised engine would take too long at every rebuild.
const preplayed = process.env.TRUNK_PROFILE === "debug" ? [] : await preplayLessons(outdir);
const hash = createHash("sha256");
for (const name of MODULES) hash.update(readFileSync(join(outdir, `kubereel-${name}_bg.wasm`)));
const version = hash.digest("hex").slice(0, 8);
const index = join(outdir, "index.html");
writeFileSync(index, readFileSync(index, "utf8").replaceAll("?BUILD", `?${version}`));

try {
  const { outputFiles } = await build({ ...common, entryPoints: ["css/element.css"], write: false });
  await build({
    ...common,
    entryPoints: ["js/page.ts", "js/kubereel.ts", "js/editor.ts", "js/worker.ts", "css/page.css", "css/kubereel.css"],
    entryNames: "[name]",
    define: { STYLES: JSON.stringify(outputFiles[0]?.text), PREPLAYED: JSON.stringify(preplayed), BUILD: JSON.stringify(version) },
    loader: { ".txt": "text" },
    outdir,
    format: "esm",
  });
  // wasm-bindgen writes its glue with comments and long names.
  for (const name of MODULES) {
    const glue = join(outdir, `kubereel-${name}.js`);
    writeFileSync(glue, (await transform(readFileSync(glue), { minify: true, target, format: "esm" })).code);
  }
  buildArticle(outdir);
} catch (error) {
  // esbuild has already printed compile errors, with their source lines.
  if (!(error instanceof Error && "errors" in error)) throw error;
  process.exitCode = 1;
}
