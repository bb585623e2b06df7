// @ts-check
import { defineConfig } from "vitepress";

const base = process.env.SITE_BASE ?? "/";

export default defineConfig({
  base,
  title: "kubereel in VitePress",
  head: [["script", { type: "module", src: `${base}kubereel/kubereel.js` }]],
  markdown: {
    config(md) {
      const fence = md.renderer.rules.fence;
      md.renderer.rules.fence = (tokens, index, ...rest) => {
        if (tokens[index].info.trim() !== "kubereel") return fence?.(tokens, index, ...rest) ?? "";
        const text = md.utils.escapeHtml(tokens[index].content);
        return `<kube-reel v-pre source="${text}"><pre>${text}</pre></kube-reel>`;
      };
    },
  },
});
