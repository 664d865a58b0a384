// Forms and reference tables, made from a process's JSON Schema.
import { code, field, h, table } from "./ui.js";

/** @typedef {{name: string, schema: any, required: boolean, rest?: boolean}} Param */

/** @param {any} schema @returns {string[]} */
const typesOf = (schema) => [schema?.type ?? []].flat().filter((type) => type !== "null");

/** @param {any} schema @returns {string} */
export const typeName = (schema) =>
  typesOf(schema).map((type) => (type === "array" && schema.items?.type ? `list of ${typeName(schema.items)}` : type)).join(" or ") || "any";

/** An object's keys, or a list's positions. @param {any} schema @returns {Param[]} */
function paramsOf(schema) {
  if (schema?.properties) {
    const required = [schema.required].flat();
    return Object.entries(schema.properties).map(([name, inner]) => ({ name, schema: inner ?? {}, required: required.includes(name) }));
  }
  /** @type {any[]} */
  const positions = schema?.prefixItems ?? [];
  /** @type {Param[]} */
  const params = positions.map((inner, i) => ({ name: inner.title ?? `argument ${i + 1}`, schema: inner, required: i < schema.minItems }));
  const { title, description } = schema?.items ?? {};
  if (title) params.push({ name: title, schema: { type: "array", items: schema.items, description }, required: false, rest: true });
  return params;
}

/** The fields of a schema, and theirs down to `depth`. @param {any} schema @param {string} prefix @param {number} depth @returns {Param[]} */
const flatten = (schema, prefix, depth) =>
  paramsOf(schema).flatMap((p) => {
    const [inner, mark] = p.schema.items ? [p.schema.items, "[]."] : [p.schema, "."];
    return [{ ...p, name: prefix + p.name }, ...(depth > 1 && inner.properties ? flatten(inner, prefix + p.name + mark, depth - 1) : [])];
  });

/** @param {any} schema */
export const reference = (schema) =>
  table({
    Name: (p) => code(p.name),
    Type: (p) => typeName(p.schema) + (p.required ? "" : ", optional"),
    Meaning: (p) => [p.schema.description, Array.isArray(p.schema.enum) && `one of ${p.schema.enum.join(", ")}`].filter(Boolean).join("; "),
  }, flatten(schema, "", 3), h("p", { class: "muted" }, schema?.description ?? (schema?.additionalProperties === false ? "None." : `Type: ${typeName(schema)}.`)));

/** @param {string} text */
function syntaxError(text) {
  try {
    JSON.parse(text);
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/** A parameter's control. `read` gives JSON text, so that no number is rounded, or "" if it is left out. @param {Param} param */
function control({ name, schema, required }) {
  const types = typesOf(schema), type = types.length === 1 ? types[0] : "any";
  /** @type {unknown[] | false} */
  const choices = Array.isArray(schema.enum) ? schema.enum : type === "boolean" && [true, false];
  const common = { name, required: required && (type !== "string" || Boolean(choices)), autocomplete: "off", spellcheck: "false" };
  const keys = paramsOf(schema).map((p) => `"${p.name}": …`).join(", ");
  const placeholder = schema.default === undefined ? { array: "[…]", object: `{${keys}}`, any: "text, or JSON" }[/** @type {"any"} */ (type)] : JSON.stringify(schema.default);
  const input = choices
    ? h("select", common, h("option"), choices.map((choice) => h("option", { value: JSON.stringify(choice) }, typeof choice === "string" ? choice : JSON.stringify(choice))))
    : type === "integer" || type === "number"
      ? h("input", { ...common, placeholder })
      : h("textarea", { ...common, placeholder, rows: 1, class: type !== "string" && "mono" });
  function read() {
    const text = input.value;
    if (choices) return text;
    if (type === "string") return text || required ? JSON.stringify(text) : "";
    if (!text.trim()) return "";
    const problem = syntaxError(text);
    if (!problem) return text;
    if (type === "any" && !/^\s*[[{]/.test(text)) return JSON.stringify(text);
    input.focus();
    throw new Error(input instanceof HTMLInputElement ? `${name} must be a number, such as 12.` : `${name} must be JSON: ${problem}`);
  }
  const label = [name, " ", h("small", null, typeName(schema), required && ", required")];
  return { element: field(label, input, schema.description), read };
}

/**
 * The controls for a process's arguments, and `read`, which gives those as JSON text.
 * @param {any} process as system.ListProcesses describes it
 */
export function argumentsForm({ input_schema: schema, positional }) {
  const params = paramsOf(schema), controls = params.map(control);
  const takesNone = !params.length && (positional || schema?.additionalProperties === false);
  const fields = h("div", { class: "stack" }, controls.map((c) => c.element), takesNone && h("p", { class: "muted" }, "It takes no arguments."));
  const text = h("textarea", { name: "json", class: "mono", rows: 4, spellcheck: "false", value: "[]" });
  const whole = field("Arguments", text, "A JSON list of arguments, or one object.");
  const toggle = h("input", { type: "checkbox", checked: !params.length && !takesNone, onchange: switchOver });

  function fromFields() {
    const values = controls.map((c) => c.read());
    if (!positional) return `{${values.flatMap((value, i) => (value ? `${JSON.stringify(params[i].name)}: ${value}` : [])).join(", ")}}`;
    const list = values.map((value, i) => (params[i].rest ? value.replace(/^\s*\[(.*)\]\s*$/s, "$1").trim() : value));
    return `[${list.slice(0, list.findLastIndex(Boolean) + 1).map((value) => value || "null").join(", ")}]`;
  }
  function switchOver() {
    try {
      if (toggle.checked && params.length) text.value = fromFields();
    } catch {
      // A half-written field stays as it is, for when the form is shown again.
    }
    place.replaceChildren(toggle.checked ? whole : fields);
  }
  function read() {
    if (!toggle.checked) return fromFields();
    const problem = text.value.trim() && syntaxError(text.value);
    if (problem) throw new Error(`The arguments must be JSON: ${problem}`);
    return text.value;
  }
  const place = h("div", null, toggle.checked ? whole : fields);
  return { element: h("div", { class: "stack" }, place, (params.length > 0 || takesNone) && h("label", { class: "row muted" }, toggle, "Edit as JSON")), read };
}
