// @ts-check
// For VitePress: each `kubereel` fence is checked, built, and replaced by a player with a picture to fall back on.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const SITE = fileURLToPath(new URL("..", import.meta.url));

/**
 * @typedef {object} Config The part of VitePress's that is added to.
 * @property {string} [base]
 * @property {string} [lang]
 * @property {unknown[]} [head]
 * @property {{ plugins?: unknown[] }} [vite]
 * @property {{ template?: { compilerOptions?: { isCustomElement?: (tag: string) => boolean | void } } }} [vue]
 */

/** @param {string} url @param {string} language */
function plugin(url, language) {
  let assets = "";
  return {
    name: "kubereel",
    enforce: "pre",
    /** @param {{ publicDir: string }} config */
    configResolved({ publicDir }) {
      assets = join(publicDir, "kubereel");
      cpSync(SITE, assets, { recursive: true, filter: (path) => !["article", "integrations"].includes(basename(path)) });
    },
    /** @param {string} input @param {string} file */
    transform(input, file) {
      if (!file.endsWith(".md") || !input.includes("kubereel")) return undefined;
      const words = ["fences", file, "--assets", assets, "--url", url, "--lang", language];
      const page = execFileSync("kubereel", words, { input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
      // Vue would take a plain address for a file to import.
      return page.replace(/(<kube-reel [^>]*><img) src="([^"]*)"/g, `$1 :src="'$2'"`);
    },
  };
}

/**
 * @template {Config} Given
 * @param {Given} config
 * @returns {Given}
 */
export function withKubereel(config) {
  const url = `${config.base ?? "/"}kubereel`;
  const options = config.vue?.template?.compilerOptions;
  /** @param {string} tag */
  const isCustomElement = (tag) => tag === "kube-reel" || options?.isCustomElement?.(tag);
  return {
    ...config,
    head: [
      ...(config.head ?? []),
      ["link", { rel: "stylesheet", href: `${url}/kubereel.css` }],
      ["script", { type: "module", src: `${url}/kubereel.js` }],
    ],
    vite: { ...config.vite, plugins: [...(config.vite?.plugins ?? []), plugin(url, config.lang?.startsWith("zh") ? "zh-CN" : "en")] },
    vue: { ...config.vue, template: { ...config.vue?.template, compilerOptions: { ...options, isCustomElement } } },
  };
}
