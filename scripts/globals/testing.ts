declare const __show: typeof import("./console").__show

/** Each assertion ends the test if it does not hold. `message` says what was expected. */
interface Assertions {
  (condition: unknown, message?: string): void
  True(value: unknown, message?: string): void
  False(value: unknown, message?: string): void
  /** Compares deeply, whatever the order of keys. */
  Equal(actual: unknown, expected: unknown, message?: string): void
  NotEqual(actual: unknown, expected: unknown, message?: string): void
  Nil(value: unknown, message?: string): void
  NotNil(value: unknown, message?: string): void
  /** Looks for a substring, or for an equal item. */
  Contains(whole: string | unknown[], part: unknown, message?: string): void
  Match(text: string, pattern: RegExp | string, message?: string): void
  /** Returns what `fn` throws. For an async function, await it. */
  Throws(fn: () => unknown, message?: string): any
}

/** The argument of a Test function in a `*_test.ts` file. */
interface Testing {
  readonly assert: Assertions
  /**
   * Answers every call to a process with `fn`, at any depth, until the test ends. Mock `http.Fetch` to
   * answer `fetch`. Calls that `fn` itself makes reach the real processes. It must not await.
   */
  mock(process: string, fn: (...args: any[]) => unknown): void
  log(...values: unknown[]): void
  fail(message: string): never
  skip(reason?: string): never
}

function deeplyEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b || Object.is(a, b)
  const kind = (v: object) => Object.prototype.toString.call(v)
  if (kind(a) !== kind(b)) return false
  const contents = (v: object): Record<string, unknown> => {
    if (v instanceof Date) return { time: v.getTime() }
    if (v instanceof Error || v instanceof RegExp) return { text: String(v) }
    const items: unknown[] | undefined = v instanceof ArrayBuffer ? [...new Uint8Array(v)] : Symbol.iterator in v ? [...(v as Iterable<unknown>)] : undefined
    return items ? { ...items, length: items.length } : { ...v }
  }
  const [x, y] = [contents(a), contents(b)]
  return Object.keys(x).length === Object.keys(y).length && Object.keys(x).every((k) => Object.hasOwn(y, k) && deeplyEqual(x[k], y[k]))
}

/** Runs one test, and returns why it was skipped, if it was. */
export async function __test(test: (t: Testing) => unknown): Promise<string | undefined> {
  // Kept apart from the throw, so that a catch in the test cannot hide it.
  let ending: Error | undefined
  let skipped: string | undefined
  const fail = (message: string): never => {
    throw (ending ??= Object.assign(new Error(message), { name: "Failed" }))
  }
  const quote = (v: unknown) => (typeof v === "string" ? JSON.stringify(v) : __show(v))
  const check = (holds: unknown, got: unknown, want: string, message?: string) => {
    if (!holds) fail(`${message ? `${message}: ` : ""}got ${quote(got)}, want ${want}`)
  }
  const assert: Assertions = Object.assign((condition: unknown, message?: string) => void (condition || fail(message ?? "the assertion is false")), {
    True: (v: unknown, m?: string) => check(v === true, v, "true", m),
    False: (v: unknown, m?: string) => check(v === false, v, "false", m),
    Equal: (a: unknown, b: unknown, m?: string) => check(deeplyEqual(a, b), a, quote(b), m),
    NotEqual: (a: unknown, b: unknown, m?: string) => check(!deeplyEqual(a, b), a, "anything else", m),
    Nil: (v: unknown, m?: string) => check(v === null || v === undefined, v, "null", m),
    NotNil: (v: unknown, m?: string) => check(v !== null && v !== undefined, v, "a value", m),
    Contains: (whole: string | unknown[], part: unknown, m?: string) =>
      check(typeof whole === "string" ? whole.includes(String(part)) : whole.some((v) => deeplyEqual(v, part)), whole, `it to contain ${quote(part)}`, m),
    Match: (text: string, pattern: RegExp | string, m?: string) => check(new RegExp(pattern).test(text), text, `it to match ${pattern}`, m),
    Throws(fn: () => unknown, m?: string): unknown {
      // Made now, so that it has the test's line even if a promise settles later.
      const miss = Object.assign(new Error(`${m ? `${m}: ` : ""}nothing was thrown`), { name: "Failed" })
      const missed = (): never => {
        throw (ending ??= miss)
      }
      let value: unknown
      try {
        value = fn()
      } catch (thrown) {
        return thrown
      }
      return value instanceof Promise ? value.then(missed, (thrown: unknown) => thrown) : missed()
    },
  })
  try {
    await test({
      assert,
      fail,
      mock: (process, fn) => __mock(process, fn),
      log: (...values) => __log("info", values.map(__show).join(" ")),
      skip(reason = "") {
        skipped = reason
        throw new Error("skipped")
      },
    })
  } catch (thrown) {
    if (skipped === undefined) throw ending ?? thrown
  }
  if (ending) throw ending
  return skipped
}
