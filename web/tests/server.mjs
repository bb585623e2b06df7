// Serves dist/ on loopback under a sub-path, as a documentation site would, beside pages that tests supply.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE_PATH = "/docs/kubereel/";
export const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".yaml": "application/yaml",
};

/**
 * @param {Map<string, string | Uint8Array>} extras bodies by absolute path, which win over files
 * @param {Record<string, string>} headers sent with every body
 */
export async function startServer(extras, headers = {}) {
  /** @param {string} path */
  async function bodyOf(path) {
    if (extras.has(path)) return extras.get(path);
    // Browsers ask for one on behalf of any page that names none.
    if (path === "/favicon.ico") return "";
    if (!path.startsWith(SITE_PATH)) throw new Error("outside the site");
    const file = join(DIST, decodeURIComponent(path.slice(SITE_PATH.length)));
    if (!file.startsWith(DIST)) throw new Error("outside the site");
    return readFile(file);
  }

  const server = createServer(async (request, response) => {
    try {
      const path = fileOf(new URL(request.url ?? "/", "http://localhost"));
      const body = await bodyOf(path);
      response.writeHead(200, { ...headers, "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end("not found");
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** @param {URL} url */
export function fileOf(url) {
  return url.pathname.replace(/\/$/, "/index.html");
}
