// Figures as Markdown.

/** @param {number} number */
export const whole = (number) => Math.round(number).toLocaleString("en");

/** @param {string[]} head @param {string[][]} rows */
export function printTable(head, rows) {
  console.log(`\n${[head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}`);
}
