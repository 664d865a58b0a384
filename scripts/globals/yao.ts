declare const Exception: typeof import("./exception").Exception

/** Pauses and delays. */
export const time: {
  /** Blocks the whole call, timers included. */
  Sleep(ms: number): void
  /** Runs a process later. It outlives this call, but not a restart. */
  After(ms: number, process: string, ...args: unknown[]): void
} = {
  Sleep: (ms) => __sleep(ms),
  After: (ms, process, ...args) => void Process("utils.time.After", ms, process, ...args),
}

/** Drops a leading `::`, and translates such a text if the language pack has it. */
export function $L(text: string): string {
  return String(text).startsWith("::") ? Process("utils.lang.Translate", text) : String(text)
}

/** Base64 of a text's UTF-8. */
export function btoa(text: string): string {
  return __toText(__toBytes(String(text), "utf-8"), "base64")
}

/** The UTF-8 text that base64 stands for. */
export function atob(base64: string): string {
  return __toText(__toBytes(String(base64), "base64"), "utf-8")
}

/** Calls the one JavaScript function in `source`, with the app's authority. */
export function Eval(source: string, ...args: unknown[]): any {
  const fn: unknown = new Function(`return (\n${String(source).replace(/[\s;]+$/, "")}\n)`)()
  if (typeof fn !== "function") throw new TypeError("Eval needs the source of one function")
  return fn(...args)
}

interface Authorization {
  sub: string
  /** The token's id. */
  client_id: string
  /** The token's scopes, with spaces between. */
  scope: string
  session_id?: string
}

/** Who called, or null if no token did. */
export function Authorized(): Authorization | null {
  const info = Process<{ subject: string; token_id: string; scopes: string[]; session_id?: string }>("system.Info")
  if (!info.token_id) return null
  const who: Authorization = { sub: info.subject, client_id: info.token_id, scope: info.scopes.join(" ") }
  return info.session_id ? { ...who, session_id: info.session_id } : who
}

/** Constructs an object, hands it to `fn`, and releases it afterwards. */
export function Use<Args extends unknown[], T, R>(Ctor: new (...args: Args) => T, ...rest: [...Args, (instance: T) => R]): R {
  const fn = rest.at(-1) as (instance: T) => R
  if (typeof fn !== "function") throw new TypeError("the last argument of Use must be a function")
  const instance = new Ctor(...(rest.slice(0, -1) as Args))
  try {
    return fn(instance)
  } finally {
    ;(instance as { Release?: () => void }).Release?.()
  }
}

/** Sends a server-sent event from a route that streams. */
export function ssEvent(name: string, data: unknown): void {
  __emit({ event: String(name), data: data ?? null })
}

/** Ends the call, and so its stream, at once. */
export function cancel(): never {
  return __finish()
}

function unsupported(name: string, instead: string): never {
  throw new Exception(`${name} is not supported: yaogate does not have this part of Yao. Use ${instead}`, 501)
}

/** @deprecated yaogate has no ORM: use `sql.<connector>.Query`. */
export function Query(): never {
  return unsupported("Query", "sql.<connector>.Query")
}

/** @deprecated Use a flow, or `Process.async`. */
export function Plan(): never {
  return unsupported("Plan", "a flow, or Process.async")
}

/** @deprecated Use `jobs.Start`. */
export function Job(): never {
  return unsupported("Job", "jobs.Start")
}

/** @deprecated Use `import`. */
export function Require(..._args: unknown[]): never {
  return unsupported("Require", "import")
}

/** @deprecated Use `Process`, with a script under `scripts/`. */
export function Studio(..._args: unknown[]): never {
  return unsupported("Studio", "Process, with a script under scripts/")
}
