// Runs first in each page of browsers.test.mjs, since WebDriver tells nothing of errors or Workers.

const witness = (window.witness = { problems: [], workerReplies: 0 });

/** The message of a trap names only the call into WebAssembly. Its stack names the functions inside. */
const describeError = ({ message, error }) => [message, error?.stack].filter(Boolean).join("\n");

addEventListener("error", (event) => witness.problems.push(describeError(event) || `cannot load ${event.target.outerHTML}`), true);
addEventListener("unhandledrejection", (event) => witness.problems.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => witness.problems.push(`refused: ${event.effectiveDirective}`));

const logError = console.error;
console.error = (...words) => {
  witness.problems.push(words.join(" "));
  logError(...words);
};

window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", ({ data }) => data.reply && witness.workerReplies++);
  }
};
