// Trunk's hook: bundles the TypeScript into the site that trunk is assembling.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const outdir = process.env.TRUNK_STAGING_DIR;
if (!outdir) throw new Error("TRUNK_STAGING_DIR is not set: run `cargo xtask dist` or `trunk build`");

await build({
  absWorkingDir: fileURLToPath(new URL("js", import.meta.url)),
  entryPoints: ["page.ts", "kubereel.ts", "editor.ts"],
  // wasm-bindgen's glue, which trunk writes beside the bundles.
  external: ["./kubereel-web.js"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
}).catch((error) => {
  // esbuild has already printed compile errors, with their source lines.
  if (!error.errors) throw error;
  process.exitCode = 1;
});
