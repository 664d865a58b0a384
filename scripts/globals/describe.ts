interface Described {
  tool?: unknown
  timeout?: unknown
  streams?: boolean
  isTrue?: boolean
  keys?: string[]
}

/** Tells the gateway, at load, what each member of a script is. */
export function __describe(members: unknown[]): unknown[] {
  return members.map((member): Described => {
    if (typeof member !== "function") return { isTrue: member === true }
    const source = Function.prototype.toString.call(member)
    if (/^class\b/.test(source)) return {}
    const { tool, timeout } = member as Described
    // esbuild rewrites an async generator as a plain function around its helper.
    const streams = member.constructor.name === "GeneratorFunction" || /^.*\{\s*return __asyncGenerator\(/.test(source)
    return { tool, timeout, streams, keys: Object.keys(member) }
  })
}
