type URLPart = "protocol" | "username" | "password" | "host" | "hostname" | "port" | "pathname" | "search" | "hash"
type URLParts = Record<URLPart | "href", string>
type URLSearchParamsInit =
  | string
  | Iterable<readonly (string | number | boolean)[]>
  | Record<string, string | number | boolean>

declare function __parseURL(text: string, base?: string): URLParts | null
declare function __setURL(href: string, part: URLPart, value: string): URLParts | null

/** Converts to a string in which a lone surrogate has become U+FFFD. */
function scalars(value: unknown): string {
  const text = `${value}`
  return /[\ud800-\udfff]/.test(text) ? __toText(__toBytes(text, "utf-8"), "utf-8") : text
}

function encode(text: string): string {
  return encodeURIComponent(text).replace(/%20|[!'()~]/g, (c) =>
    c === "%20" ? "+" : `%${c.charCodeAt(0).toString(16).toUpperCase()}`,
  )
}

// decodeURIComponent would throw where a form's parser must carry on.
function decode(text: string): string {
  return text
    .replaceAll("+", " ")
    .replace(/(?:%[\da-f]{2})+/gi, (run) => __toText(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16)), "utf-8"))
}

function parseQuery(query: string): [string, string][] {
  const pairs = (query.startsWith("?") ? query.slice(1) : query).split("&").filter(Boolean)
  return pairs.map((pair) => {
    const at = `${pair}=`.indexOf("=")
    return [decode(pair.slice(0, at)), decode(pair.slice(at + 1))]
  })
}

/** Gives params the pairs of a URL's query, and has it report its changes. */
let link: (params: URLSearchParams, query: string, changed: () => void) => void

/** The name-value pairs of a query or a form. */
export class URLSearchParams {
  #pairs: [string, string][] = []
  #changed?: () => void

  static {
    link = (params, query, changed) => {
      params.#pairs = parseQuery(query)
      params.#changed = changed
    }
  }

  constructor(init?: URLSearchParamsInit) {
    if (typeof init !== "object" || init === null) {
      this.#pairs = parseQuery(scalars(init ?? ""))
      return
    }
    for (const item of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = typeof item === "object" ? [...item] : []
      if (pair.length !== 2) throw new TypeError("each pair of a URLSearchParams must be [name, value]")
      this.#pairs.push([scalars(pair[0]), scalars(pair[1])])
    }
  }

  get size(): number {
    return this.#pairs.length
  }

  get(name: string): string | null {
    return this.getAll(name)[0] ?? null
  }

  getAll(name: string): string[] {
    return this.#pairs.filter(matcher(name)).map((pair) => pair[1])
  }

  has(name: string, value?: string): boolean {
    return this.#pairs.some(matcher(name, value))
  }

  append(name: string, value: string | number | boolean): void {
    this.#pairs.push([scalars(name), scalars(value)])
    this.#changed?.()
  }

  set(name: string, value: string | number | boolean): void {
    const first = this.#pairs.findIndex(matcher(name))
    this.delete(name)
    this.#pairs.splice(first < 0 ? this.size : first, 0, [scalars(name), scalars(value)])
  }

  delete(name: string, value?: string): void {
    const matches = matcher(name, value)
    this.#pairs = this.#pairs.filter((pair) => !matches(pair))
    this.#changed?.()
  }

  sort(): void {
    this.#pairs.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0))
    this.#changed?.()
  }

  forEach(callback: (value: string, name: string, params: URLSearchParams) => void, thisArg?: unknown): void {
    for (const [name, value] of this) callback.call(thisArg, value, name, this)
  }

  *entries(): IterableIterator<[string, string]> {
    for (let i = 0; i < this.size; i++) yield [...this.#pairs[i]]
  }

  *keys(): IterableIterator<string> {
    for (const [name] of this) yield name
  }

  *values(): IterableIterator<string> {
    for (const [, value] of this) yield value
  }

  [Symbol.iterator](): IterableIterator<[string, string]> {
    return this.entries()
  }

  toString(): string {
    return this.#pairs.map(([name, value]) => `${encode(name)}=${encode(value)}`).join("&")
  }

  get [Symbol.toStringTag](): string {
    return "URLSearchParams"
  }
}

function matcher(name: unknown, value?: unknown): (pair: [string, string]) => boolean {
  const wanted = [scalars(name), value === undefined ? value : scalars(value)]
  return (pair) => pair[0] === wanted[0] && (value === undefined || pair[1] === wanted[1])
}

// The parser reads a host and a path in quadratic time, and cannot be interrupted.
const maxPath = 8192

function tooLong(text: string): boolean {
  return text.length > maxPath && !/[?#]|^data:[\w,;]/.test(text.slice(0, maxPath + 1))
}

function parse(url: unknown, base?: unknown): URLParts | null {
  if (tooLong(`${url}`) || tooLong(`${base}`)) return null
  return __parseURL(`${url}`, base === undefined ? base : `${base}`)
}

// The text is left out, as it may hold a password or a key.
function invalid(): never {
  throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL" })
}

/** A parsed URL, as in browsers and Node. */
export class URL {
  #parts: URLParts
  #params?: URLSearchParams
  /** Whether #params has changed. Writing it back only on a read keeps a run of appends linear. */
  #stale = false

  constructor(url: string | URL, base?: string | URL) {
    this.#parts = parse(url, base) ?? invalid()
  }

  static canParse(url: string | URL, base?: string | URL): boolean {
    return parse(url, base) !== null
  }

  static parse(url: string | URL, base?: string | URL): URL | null {
    return URL.canParse(url, base) ? new URL(url, base) : null
  }

  #get(part: URLPart | "href"): string {
    if (this.#stale) {
      this.#stale = false
      this.#set("search", `${this.#params}`)
    }
    return this.#parts[part]
  }

  #set(part: URLPart, value: string): void {
    if (part !== "search" && part !== "hash" && `${value}`.length > maxPath) invalid()
    this.#parts = __setURL(this.#get("href"), part, `${value}`) ?? invalid()
  }

  #link(): void {
    this.#stale = false
    if (this.#params) link(this.#params, this.#parts.search, () => (this.#stale = true))
  }

  get href(): string { return this.#get("href") }
  set href(value: string) {
    this.#parts = parse(value) ?? invalid()
    this.#link()
  }

  get search(): string { return this.#get("search") }
  set search(value: string) {
    this.#set("search", value)
    this.#link()
  }

  get protocol(): string { return this.#get("protocol") }
  set protocol(value: string) { this.#set("protocol", value) }
  get username(): string { return this.#get("username") }
  set username(value: string) { this.#set("username", value) }
  get password(): string { return this.#get("password") }
  set password(value: string) { this.#set("password", value) }
  get host(): string { return this.#get("host") }
  set host(value: string) { this.#set("host", value) }
  get hostname(): string { return this.#get("hostname") }
  set hostname(value: string) { this.#set("hostname", value) }
  get port(): string { return this.#get("port") }
  set port(value: string) { this.#set("port", value) }
  get pathname(): string { return this.#get("pathname") }
  set pathname(value: string) { this.#set("pathname", value) }
  get hash(): string { return this.#get("hash") }
  set hash(value: string) { this.#set("hash", value) }

  get origin(): string {
    const inner = this.protocol === "blob:" ? parse(this.pathname) : null
    const { protocol, host } = inner?.protocol.startsWith("http") ? inner : this.#parts
    return /^(https?|wss?|ftp):$/.test(protocol) ? `${protocol}//${host}` : "null"
  }

  /** The query. Changing either changes the other. */
  get searchParams(): URLSearchParams {
    if (!this.#params) {
      this.#params = new URLSearchParams()
      this.#link()
    }
    return this.#params
  }

  toString(): string {
    return this.href
  }

  toJSON(): string {
    return this.href
  }

  get [Symbol.toStringTag](): string {
    return "URL"
  }
}
