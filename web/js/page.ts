// Starts the full page.

import { host, showFailure, startEngine } from "./runtime";

try {
  (await startEngine()).mountPage(document.body, host);
} catch (cause) {
  showFailure(document.body, cause);
}
