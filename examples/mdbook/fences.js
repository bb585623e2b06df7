// @ts-check
for (const block of document.querySelectorAll("pre:has(> code.language-kubereel)")) {
  const player = document.createElement("kube-reel");
  player.setAttribute("source", block.querySelector("code")?.textContent ?? "");
  block.replaceWith(player);
  player.append(block);
}
import("./kubereel/kubereel.js");
