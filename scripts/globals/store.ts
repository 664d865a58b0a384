/** One of the app's `stores/`. Values are kept as JSON, and a `ttl` is in seconds. */
export class Store {
  /** Throws if the app has no such store. */
  constructor(readonly id: string) {
    try {
      this.Has("")
    } catch (error) {
      if ((error as { code?: number }).code !== 404) throw error
      throw new Exception(`no store named ${id}: create stores/${id}.lru.yao, or check the id`, 404)
    }
  }

  /** `undefined` on a miss. */
  Get<T = unknown>(key: string): T | undefined {
    return find(this, "Get", key)
  }
  /** Without a `ttl` the value never expires. */
  Set(key: string, value: unknown, ttl?: number): void {
    call(this, "Set", key, value, ttl)
  }
  /** Returns the key's value, or else stores and returns what `make` gives. Calls that miss together each run `make`. */
  GetSet<T>(key: string, make: (key: string) => T, ttl?: number): T {
    const found = this.Get<T>(key)
    if (found !== undefined) return found
    const keep = (value: unknown) => {
      if (value !== undefined) this.Set(key, value, ttl)
      return value
    }
    const made = make(key)
    return (made instanceof Promise ? made.then(keep) : keep(made)) as T
  }
  /** Removes a key and returns its value, or `undefined`. Only one caller gets it. */
  GetDel<T = unknown>(key: string): T | undefined {
    return find(this, "GetDel", key)
  }
  /** Adds to a counter atomically and returns it. The `ttl` counts from the call that creates it. */
  Incr(key: string, by: number = 1, ttl?: number): number {
    return call(this, "Incr", key, by, ttl)
  }
  Has(key: string): boolean {
    return call(this, "Has", key)
  }
  Del(key: string): void {
    call(this, "Del", key)
  }
  /** Sorted. */
  Keys(prefix?: string): string[] {
    return call(this, "Keys", prefix)
  }
  Len(): number {
    return call(this, "Len")
  }
  Clear(): void {
    call(this, "Clear")
  }
}

declare const Exception: typeof import("./exception").Exception

function call<T>(store: Store, method: string, ...args: unknown[]): T {
  return Process<T>(`stores.${store.id}.${method}`, ...args)
}

// A fallback that nobody stored tells a miss from a null in one atomic call.
function find<T>(store: Store, method: string, key: string): T | undefined {
  const miss = `miss ${Math.random()}`
  const value = call<T>(store, method, key, miss)
  return value === miss ? undefined : value
}
