// Starts the full page.

import { copy, save, savePng } from "./files";
import { failureOf, hostFor, startEngine } from "./runtime";

// Above the page rather than in its place, so that the reader can still copy their text.
const host = hostFor((news, _position, _length, text) => {
  if (news === "crashed") document.body.prepend(failureOf(text));
});

try {
  (await startEngine("kubereel-web")).mountPage(document.body, Object.assign(host, { copy, save, savePng }));
} catch (cause) {
  document.body.replaceChildren(failureOf(cause));
}
