// Prints each built-in's arguments and result by its name, to follow the types that quicktype wrote.
import { readFileSync } from "node:fs"

const { $defs, processes } = JSON.parse(readFileSync(new URL("../../processes.json", import.meta.url), "utf8"))
const plain = { string: "string", integer: "number", number: "number", boolean: "boolean", null: "null" }

function lookUp(reference) {
  const name = reference?.$ref?.split("/").pop()
  const schema = $defs[name] ?? {}
  return { schema, named: Object.keys(schema.properties ?? {}).length > 0 ? name : undefined }
}

console.log("\nexport interface Processes {")
for (const [name, process] of Object.entries(processes)) {
  const input = lookUp(process.input)
  const output = lookUp(process.output)
  const args = input.named ? `[input${input.schema.required?.length ? "" : "?"}: ${input.named}]` : "unknown[]"
  console.log(`    "${name}": { args: ${args}; result: ${output.named ?? plain[output.schema.type] ?? "unknown"} };`)
}
console.log("}")
