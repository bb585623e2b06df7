// Starts the full page.

import { copy, save, savePng } from "./files";
import { readFiles } from "./folders";
import { failureOf, hostFor, mount } from "./runtime";

// Above the page rather than in its place, so that the reader can still copy their text.
const host = hostFor((news, _position, _length, text) => {
  if (news === "crashed") document.body.prepend(failureOf(text));
});

try {
  await mount("kubereel-page", document.body, Object.assign(host, { copy, readFiles, save, savePng }));
} catch (cause) {
  document.body.replaceChildren(failureOf(cause, () => location.reload()));
}
