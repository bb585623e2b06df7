// The scenario that an element names or holds.

export interface Source {
  attribute: "scenario" | "src" | "source" | "";
  value: string;
}

/** The indentation is the HTML's, and the backslashes keep the script block open. */
function unwrap(block: string): string {
  const lines = block.replace(/^[ \t]*\n/, "").replace(/\n[ \t]*$/, "\n").split("\n");
  const margins = lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length);
  const margin = margins.reduce((least, next) => Math.min(least, next), Infinity);
  return lines.map((line) => line.slice(margin)).join("\n").replace(/<\\(\/script|!--)/gi, "<$1");
}

export function sourceOf(element: Element): Source {
  for (const attribute of ["source", "src", "scenario"] as const) {
    const value = element.getAttribute(attribute);
    if (value !== null) return { attribute, value };
  }
  const block = element.querySelector(':scope > script:is([type="application/yaml"], [type="text/yaml"])');
  return block ? { attribute: "source", value: unwrap(block.textContent) } : { attribute: "", value: "" };
}
