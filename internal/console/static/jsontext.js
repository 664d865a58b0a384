// JSON handled as text. Parsing would round large numbers, reorder keys and drop repeated
// ones, so a person would not see what is really sent.

const token = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},:]|[^\s[\]{},:"]+/g;
const invisible = /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Deeper levels are indented no further, so that the output stays in proportion. */
const maxIndent = 16;

/**
 * Writes characters that cannot be seen, or that reorder text, as escapes.
 * @param {string} text
 */
export function spellOut(text) {
  return text.replace(invisible, (found) =>
    found.split("").map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`).join(""));
}

/**
 * Lays valid JSON out for reading.
 * @param {string} json
 */
export function indent(json) {
  let out = "", depth = 0, last = "";
  for (const [next] of json.matchAll(token)) {
    const opened = last === "{" || last === "[", closes = next === "}" || next === "]";
    depth += Number(opened) - Number(closes);
    if (last === "," || opened !== closes) out += "\n" + "  ".repeat(Math.min(depth, maxIndent));
    out += next === ":" ? ": " : spellOut(next);
    last = next;
  }
  return out;
}

/**
 * Splits a list into its items, or an object into its keys and values in turn.
 * @param {string} json
 */
export function parts(json) {
  const found = [];
  let depth = 0, start = 0;
  for (const { 0: next, index } of json.matchAll(token)) {
    if (next === "{" || next === "[") {
      if (++depth === 1) start = index + 1;
    } else if (next === "}" || next === "]" ? --depth === 0 : depth === 1 && (next === "," || next === ":")) {
      found.push(json.slice(start, index).trim());
      start = index + 1;
    }
  }
  return found.filter(Boolean);
}

/**
 * Returns the value of an object's key, or null.
 * @param {string} json
 * @param {string} key
 */
export function member(json, key) {
  const all = parts(json), at = all.findIndex((part, i) => i % 2 === 0 && part === JSON.stringify(key));
  return at < 0 ? "null" : all[at + 1];
}
