function toJSON(value: unknown): string | undefined {
  const open: unknown[] = []
  return JSON.stringify(value, function (this: unknown, _key: string, v: unknown): unknown {
    if (typeof v === "bigint") return `${v}n`
    if (typeof v !== "object" || v === null) return v
    if (v instanceof Error) return String(v)
    open.length = open.indexOf(this) + 1
    if (open.includes(v)) return "[Circular]"
    const shown = v instanceof Map || v instanceof Set ? [...v] : v
    open.push(shown)
    return shown
  })
}

/** Renders any value for a log line, and never throws. */
export function __show(value: unknown): string {
  try {
    if (value instanceof Error) return (value.stack ?? String(value)).trimEnd()
    if (typeof value === "function") return `[Function ${value.name}]`
    return (typeof value === "object" && !(value instanceof RegExp) && toJSON(value)) || String(value)
  } catch {
    return "[unprintable]"
  }
}

function format(values: unknown[]): string {
  const [first, ...rest] = values
  if (typeof first !== "string" || rest.length === 0) return values.map(__show).join(" ")
  const head = first.replace(/%[sdifjoO%]/g, (verb) => {
    if (verb === "%%") return "%"
    return rest.length > 0 ? __show(rest.shift()) : verb
  })
  return [head, ...rest.map(__show)].join(" ")
}

function printAt(level: Parameters<typeof __log>[0]): (...values: unknown[]) => void {
  return (...values) => __log(level, format(values))
}

const quietly = printAt("log")

/** Writes to the gateway's log. All but info, warn and error need YAO_ENV=development. */
export const console: Record<"log" | "debug" | "dir" | "table" | "trace" | "info" | "warn" | "error", (...values: unknown[]) => void> = {
  log: quietly,
  debug: quietly,
  dir: quietly,
  table: quietly,
  trace: quietly,
  info: printAt("info"),
  warn: printAt("warn"),
  error: printAt("error"),
}
