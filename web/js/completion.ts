// Completes the keys of a scenario and the fields of a manifest, by the keys that stand above the cursor.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import KINDS from "../../src/object/schema.txt";
import SCENARIO from "../../src/scenario/scenario.schema.json";

/** What may stand at one place: keys with a word about each, or else values. */
interface Place {
  keys(): Completion[];
  values(): string[];
  /** Lists are passed through. */
  under(key: string): Place | undefined;
}

interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  enum?: string[];
  required?: string[];
  type?: string | string[];
  description?: string;
}

const DEFINITIONS: Record<string, Schema | undefined> = SCENARIO.$defs;
/** The other keys of a scenario have tabs of their own, or none. */
const CLUSTER_KEYS = ["seed", "nodes", "images", "kubelet", "watchLagMs", "controllerManagers", "operators", "snapshot", "ownersByName"];

function formsOf(schema: Schema): Schema[] {
  const nested = [DEFINITIONS[schema.$ref?.split("/").at(-1) ?? ""], schema.items, ...(schema.anyOf ?? [])];
  return [schema, ...nested.flatMap((it) => (it ? formsOf(it) : []))];
}

function inScenario(schema: Schema): Place {
  const forms = formsOf(schema);
  return {
    keys: () => forms.flatMap((it) => Object.entries(it.properties ?? {})).map(([label, it]) => ({ label, detail: it.description })),
    values: () => forms.flatMap((it) => it.enum ?? (it.type === "boolean" ? ["true", "false"] : [])),
    under(key) {
      const found = forms.map((it) => it.properties?.[key] ?? it.additionalProperties).filter((it) => typeof it === "object");
      return found.length > 0 ? inScenario({ anyOf: found }) : undefined;
    },
  };
}

/** `src/object/schema.rs` describes these lines. */
const LINES = new Map(KINDS.split("\n").map((line) => line.split(" ")).map(([head = "", ...rest]) => [head.replace(/;a$/, ""), rest]));
const SERVED = [...LINES.keys()].flatMap((head) => /^@(.+)\/(\w+)$/.exec(head)?.slice(1).join(" ") ?? []).map((it) => it.split(" "));
const SCALARS: Record<string, string | undefined> = { s: "string", y: "base64", i: "integer", l: "integer", b: "boolean", t: "time", q: "quantity", x: "integer or string", "*": "any" };

function inManifest(field: string): Place {
  const [type = "", ...marks] = field.split(";");
  const fields = (LINES.get(type.replace(/^\[+/, "")) ?? []).map((it) => /^([^:]+):(.*)$/.exec(it)?.slice(1) ?? []);
  const spelled = (type: string): string => type.replace(/^\[/, "list of ").replace(/^\{/, "map of ").replace(/\S+$/, (it) => SCALARS[it] ?? it);
  return {
    keys: () => fields.map(([label = "", field = ""]) => ({ label, detail: spelled(field.split(";")[0] ?? "") })),
    values: () => (type === "b" ? ["true", "false"] : (marks.find((it) => it.startsWith("e"))?.slice(1).split(",") ?? [])),
    under(key) {
      const found = type.startsWith("{") ? type.slice(1) : fields.find(([name]) => name === key)?.[1];
      return found === undefined ? undefined : inManifest(found);
    },
  };
}

function manifestRoot(document: string): Place {
  const valueOf = (key: string): string | undefined => new RegExp(`^${key}: *["']?([\\w./-]+)`, "m").exec(document)?.[1];
  const [version, kind] = [valueOf("apiVersion"), valueOf("kind")];
  const type = LINES.get(`@${version}/${kind}`)?.[0];
  const offering = (values: (string | undefined)[]): Place => ({ ...inManifest(""), values: () => [...new Set(values.map(String))] });
  const known = inManifest(type ?? "");
  return {
    ...known,
    keys: () => (type ? known.keys() : ["apiVersion", "kind", "metadata"].map((label) => ({ label }))),
    under(key) {
      if (key === "kind") return offering(SERVED.filter((it) => !version || it[0] === version).map((it) => it[1]));
      if (key === "apiVersion") return offering(SERVED.filter((it) => !kind || it[1] === kind).map((it) => it[0]));
      return key === "metadata" ? inManifest("ObjectMeta") : known.under(key);
    },
  };
}

/** The keys that enclose a column, from the top down. */
function pathTo(linesAbove: string[], column: number): string[] {
  const path = [];
  for (const line of linesAbove.reverse()) {
    const [, margin = "", key] = /^([ -]*)([^\s#]+?):(?: |$)/.exec(line) ?? [];
    if (key === undefined || margin.length >= column) continue;
    path.unshift(key);
    column = margin.length;
  }
  return path;
}

/** No manifest is longer, and a dump is not worth reading at every key. */
const REACH = 20_000;

export function complete({ state, pos, explicit }: CompletionContext, isCluster: boolean): CompletionResult | null {
  const before = state.sliceDoc(Math.max(pos - REACH, 0), pos).split(/^---.*\n/m).at(-1) ?? "";
  const document = before + (state.sliceDoc(pos, pos + REACH).split(/^---/m)[0] ?? "");
  const lines = before.split("\n");
  const [line, margin = "", key, word = ""] = /^([ -]*)(?:([^\s#]+): +)?([\w./-]*)$/.exec(lines.pop() ?? "") ?? [];
  if (line === undefined || (!word && !explicit)) return null;

  const isScenario = isCluster || /^(steps|variants|files):/m.test(document);
  let place: Place | undefined = isScenario ? inScenario(SCENARIO) : manifestRoot(document);
  const path = pathTo(lines, margin.length);
  for (const step of key ? [...path, key] : path) place = place?.under(step);
  if (!place) return null;
  const keys = place.keys().filter(({ label }) => !isCluster || path.length > 0 || CLUSTER_KEYS.includes(label));
  const options = key ? place.values().map((label) => ({ label })) : keys.map((it) => ({ ...it, apply: `${it.label}: ` }));
  // A value that is typed out needs no offer, which would take the Enter that was meant to end its line.
  return key && options.some(({ label }) => label === word) ? null : { from: pos - word.length, options };
}
