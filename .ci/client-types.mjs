// Prints the built-ins' request and result types, from proto/processes.json:
//   node .ci/client-types.mjs LANGUAGE [OPTION=VALUE...]
// The language and the options are quicktype's.
import { readFileSync } from "node:fs"
import { InputData, JSONSchemaInput, quicktype } from "quicktype-core"

const [language, ...options] = process.argv.slice(2)
/** @type {Record<string, any>} */
const schemas = JSON.parse(readFileSync(new URL("../proto/processes.json", import.meta.url), "utf8")).$defs

/** quicktype merges enums of the same values, so they share the first one's name. @type {Map<string, string>} */
const enums = new Map()

/**
 * Names each nested type by its path, so that no new built-in renames it. With `open`,
 * an enum becomes a string, so that a value that a later gateway adds still decodes.
 * @param {any} schema @param {string} title @param {boolean} open
 */
function label(schema, title, open) {
  if (typeof schema !== "object") return
  if (open) delete schema.enum
  if (schema.properties) schema.title = title
  if (schema.enum) enums.set(String(schema.enum), (schema.title = enums.get(String(schema.enum)) ?? title))
  for (const [key, inner] of Object.entries(schema.properties ?? {})) label(inner, title + key.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase()), open)
  for (const inner of [schema.items, schema.additionalProperties]) label(inner, `${title}Item`, open)
}

// Positional arguments and plain results need no type of their own.
const source = new JSONSchemaInput(undefined)
for (const [name, schema] of Object.entries(schemas)) {
  label(schema, name, name.endsWith("Output") && language !== "typescript") // its types decode nothing
  if (Object.keys(schema.properties ?? {}).length > 0) await source.addSource({ name, schema: JSON.stringify(schema) })
}
const inputData = new InputData()
inputData.addInput(source)

const { lines } = await quicktype({
  inputData,
  lang: /** @type {import("quicktype-core").LanguageName} */ (language),
  leadingComments: [{ lines: ["Code generated from proto/processes.json by make generate. DO NOT EDIT."] }],
  rendererOptions: Object.fromEntries(options.map((option) => option.split("="))),
})
console.log(lines.join("\n").trimEnd())
