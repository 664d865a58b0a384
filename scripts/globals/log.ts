declare const __show: typeof import("./console").__show

type LogFunction = (format: string, ...values: unknown[]) => void

function logAt(level: Parameters<typeof __log>[0]): LogFunction {
  const scalar = (v: unknown) => (typeof v === "number" || typeof v === "boolean" ? v : __show(v))
  return (format, ...values) => __log(level, values.length > 0 ? __sprintf(__show(format), ...values.map(scalar)) : __show(format))
}

/** Writes to the gateway's log, with Go's printf verbs. Trace and Debug need YAO_ENV=development; nothing exits. */
export const log: Record<"Trace" | "Debug" | "Info" | "Warn" | "Error" | "Fatal" | "Panic", LogFunction> = {
  Trace: logAt("log"),
  Debug: logAt("log"),
  Info: logAt("info"),
  Warn: logAt("warn"),
  Error: logAt("error"),
  Fatal: logAt("error"),
  Panic: logAt("error"),
}
