function uncloneable(value: unknown): never {
  throw Object.assign(new Error(`${typeof value === "function" ? "a function" : String(value)} cannot be cloned`), { name: "DataCloneError" })
}

/** A copy of an object without its members, and whether its properties are to be copied. */
function emptyCopy(value: object, clone: <T>(v: T) => T): [copy: object, hasProperties: boolean] {
  if (Array.isArray(value)) return [Object.assign([], { length: value.length }), true]
  if (value instanceof Map) return [new Map(), false]
  if (value instanceof Set) return [new Set(), false]
  if (value instanceof Date) return [new Date(value.getTime()), false]
  if (value instanceof RegExp) return [new RegExp(value.source, value.flags), false]
  if (value instanceof ArrayBuffer) return [value.slice(0), false]
  if (ArrayBuffer.isView(value)) {
    const View = value.constructor as new (buffer: ArrayBufferLike, offset: number, length: number) => object
    return [new View(clone(value.buffer), value.byteOffset, (value as Uint8Array).length ?? value.byteLength), false]
  }
  if (value instanceof Error) {
    const Kind = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError].find((k) => k.name === value.name) ?? Error
    return [Object.defineProperty(new Kind(value.message), "stack", { value: value.stack, writable: true, configurable: true }), false]
  }
  if ([Number, String, Boolean, BigInt].some((Box) => value instanceof Box)) return [Object(value.valueOf()), false]
  if ([Promise, WeakMap, WeakSet].some((Kind) => value instanceof Kind)) uncloneable(value)
  return [{}, true]
}

/** A deep copy that keeps cycles, dates, maps, sets and bytes. */
export function structuredClone<T>(root: T): T {
  const copies = new Map<object, object>()
  function clone<V>(value: V): V {
    if (typeof value === "function" || typeof value === "symbol") uncloneable(value)
    if (typeof value !== "object" || value === null) return value
    if (copies.has(value)) return copies.get(value) as V
    const [copy, hasProperties] = emptyCopy(value, clone)
    copies.set(value, copy)
    if (value instanceof Map) for (const [k, v] of value) (copy as Map<unknown, unknown>).set(clone(k), clone(v))
    if (value instanceof Set) for (const v of value) (copy as Set<unknown>).add(clone(v))
    const keys = hasProperties ? Object.keys(value) : value instanceof Error && "cause" in value ? ["cause"] : []
    for (const key of keys) {
      Object.defineProperty(copy, key, { value: clone(value[key as keyof V]), writable: true, enumerable: hasProperties, configurable: true })
    }
    return copy as V
  }
  return clone(root)
}
