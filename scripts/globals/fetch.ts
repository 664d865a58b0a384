declare const URL: typeof import("./url").URL
declare const URLSearchParams: typeof import("./url").URLSearchParams
declare const AbortSignal: typeof import("./abort").AbortSignal
declare const __bytesOf: typeof import("./http").__bytesOf

type HeadersInit = Iterable<readonly string[]> | Record<string, string>
type BodyInit = string | ArrayBuffer | ArrayBufferView | InstanceType<typeof URLSearchParams> | FetchBodyStream
type RequestRedirect = "follow" | "manual" | "error"
type RequestInfo = string | InstanceType<typeof URL> | Request

interface RequestInit {
  method?: string
  headers?: HeadersInit
  body?: BodyInit | null
  redirect?: RequestRedirect
  signal?: InstanceType<typeof AbortSignal> | null
}

interface ResponseInit {
  status?: number
  statusText?: string
  headers?: HeadersInit
}

/** What http.Fetch returns. A mock may leave out anything. */
interface FetchResult {
  status?: number
  status_text?: string
  url?: string
  redirected?: boolean
  headers?: HeadersInit
  set_cookie?: string[]
  body?: unknown
  body_base64?: string
}

/** Text stays text until bytes are asked for, which saves most bodies two conversions. */
type FetchContent = string | Uint8Array<ArrayBuffer>

const token = /^[\w!#$%&'*+.^`|~-]+$/

function headerName(name: string): string {
  if (!token.test(name)) throw new TypeError("a header's name is not valid: use letters, digits and -")
  return `${name}`.toLowerCase()
}

function headerValue(name: string, value: string): string {
  const text = `${value}`.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "")
  if (/[\r\n]/.test(text) || text.includes("\0")) throw new TypeError(`the header ${name} holds a line break or a NUL: remove or encode it`)
  return text
}

/** The headers of a request or a response. Names ignore case. */
export class Headers {
  #values = new Map<string, string[]>()

  constructor(init: HeadersInit = {}) {
    if (typeof init !== "object") throw new TypeError("headers must be an object, or a list of [name, value]")
    for (const item of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = typeof item === "object" ? [...item] : []
      if (pair.length !== 2) throw new TypeError("each header in a list must be [name, value]")
      this.append(pair[0], pair[1])
    }
  }

  append(name: string, value: string): void {
    const key = headerName(name)
    this.#values.set(key, [...(this.#values.get(key) ?? []), headerValue(key, value)])
  }

  set(name: string, value: string): void {
    this.#values.set(headerName(name), [headerValue(name, value)])
  }

  delete(name: string): void {
    this.#values.delete(headerName(name))
  }

  get(name: string): string | null {
    const key = headerName(name)
    return this.#values.get(key)?.join(key === "cookie" ? "; " : ", ") ?? null
  }

  has(name: string): boolean {
    return this.#values.has(headerName(name))
  }

  getSetCookie(): string[] {
    return [...(this.#values.get("set-cookie") ?? [])]
  }

  forEach(callback: (value: string, name: string, headers: Headers) => void, thisArg?: unknown): void {
    for (const [name, value] of this) callback.call(thisArg, value, name, this)
  }

  entries(): IterableIterator<[string, string]> {
    const valuesOf = (name: string): string[] => (name === "set-cookie" ? this.getSetCookie() : [this.get(name)!])
    return [...this.#values.keys()].sort().flatMap((name) => valuesOf(name).map((value): [string, string] => [name, value])).values()
  }

  keys(): IterableIterator<string> {
    return Array.from(this, (pair) => pair[0]).values()
  }

  values(): IterableIterator<string> {
    return Array.from(this, (pair) => pair[1]).values()
  }

  [Symbol.iterator](): IterableIterator<[string, string]> {
    return this.entries()
  }

  get [Symbol.toStringTag](): string {
    return "Headers"
  }
}

function toBytes(content: FetchContent): Uint8Array<ArrayBuffer> {
  return typeof content === "string" ? __toBytes(content, "utf-8") : content
}

/** Returns the content of a stream that is still whole, and uses the stream up unless it is kept. */
let take: (stream: FetchBodyStream, keep?: boolean) => FetchContent
let isUsed: (stream: FetchBodyStream) => boolean

interface FetchBodyReader {
  read(): Promise<{ done: false; value: Uint8Array } | { done: true; value: undefined }>
  cancel(reason?: unknown): Promise<void>
  releaseLock(): void
}

/** The part of ReadableStream that reads. The whole body has arrived, and is its one chunk. */
class FetchBodyStream {
  #content: FetchContent
  #used = false
  #locked = false

  static {
    isUsed = (stream) => stream.#used
    take = (stream, keep) => {
      if (stream.#used || stream.#locked) throw new TypeError("the body has already been read: clone() it first to read it twice")
      if (keep) return stream.#content.slice()
      stream.#locked = true
      return stream.#drain()
    }
  }

  constructor(content: FetchContent) {
    this.#content = content
  }

  #drain(): FetchContent {
    const content = this.#content
    this.#content = ""
    this.#used = true
    return content
  }

  get locked(): boolean {
    return this.#locked
  }

  getReader(): FetchBodyReader {
    if (this.#locked) throw new TypeError("the body already has a reader")
    this.#locked = true
    return {
      read: async () => {
        const value = toBytes(this.#drain())
        return value.length > 0 ? { value, done: false } : { value: undefined, done: true }
      },
      cancel: () => this.cancel(),
      releaseLock: () => void (this.#locked = false),
    }
  }

  async cancel(_reason?: unknown): Promise<void> {
    this.#drain()
  }

  async *[Symbol.asyncIterator](): AsyncIterableIterator<Uint8Array> {
    const reader = this.getReader()
    const step = await reader.read()
    reader.releaseLock()
    if (!step.done) yield step.value
  }
}

/** Returns a body's content, and the Content-Type that it implies. */
function contentOf(body: unknown): [FetchContent, string?] {
  if (typeof body !== "object") return [`${body}`, "text/plain;charset=UTF-8"]
  if (body instanceof FetchBodyStream) return [take(body)]
  if (body instanceof URLSearchParams) return [`${body}`, "application/x-www-form-urlencoded;charset=UTF-8"]
  const bytes = __bytesOf(body)
  if (bytes) return [bytes.slice()]
  // Browsers send "[object Object]", which nobody ever meant.
  if (/^\[object \w+]$/.test(`${body}`)) throw new TypeError("a body must be text, bytes or URLSearchParams: use JSON.stringify for an object")
  return contentOf(`${body}`)
}

/** What requests and responses share. A body can be read once. */
class FetchMessage {
  readonly headers: Headers
  readonly body: FetchBodyStream | null = null

  constructor(body: BodyInit | null | undefined, headers: HeadersInit | undefined) {
    this.headers = new Headers(headers)
    if (body === undefined || body === null) return
    const [content, type] = contentOf(body)
    if (type && !this.headers.has("content-type")) this.headers.set("content-type", type)
    this.body = new FetchBodyStream(content)
  }

  get bodyUsed(): boolean {
    return this.body !== null && isUsed(this.body)
  }

  async text(): Promise<string> {
    const content = this.body ? take(this.body) : ""
    const text = typeof content === "string" ? content : __toText(content, "utf-8")
    return text.startsWith("\ufeff") ? text.slice(1) : text
  }

  async json<T = any>(): Promise<T> {
    return JSON.parse(await this.text())
  }

  async bytes(): Promise<Uint8Array<ArrayBuffer>> {
    return toBytes(this.body ? take(this.body) : "")
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer
  }
}

function copyOf(body: FetchBodyStream | null): FetchBodyStream | null {
  return body && new FetchBodyStream(take(body, true))
}

/** What fetch sends. */
export class Request extends FetchMessage {
  readonly url: string
  readonly method: string
  readonly redirect: RequestRedirect
  readonly signal: InstanceType<typeof AbortSignal>

  constructor(input: RequestInfo, init?: RequestInit) {
    const from = input instanceof Request ? input : undefined
    super(init?.body ?? from?.body, init?.headers ?? from?.headers)
    this.url = from?.url ?? new URL(`${input}`).href
    this.method = `${init?.method ?? from?.method ?? "GET"}`.toUpperCase()
    this.redirect = init?.redirect ?? from?.redirect ?? "follow"
    this.signal = (init?.signal === undefined ? from?.signal : init.signal) ?? new AbortSignal()
    if (!token.test(this.method)) throw new TypeError("the method is not valid: use one such as GET or POST")
    if (!["follow", "manual", "error"].includes(this.redirect)) throw new TypeError('redirect must be "follow", "manual" or "error"')
    if (this.body && ["GET", "HEAD"].includes(this.method)) throw new TypeError(`a ${this.method} request cannot have a body: set method`)
  }

  clone(): Request {
    return new Request(this, { method: this.method, body: copyOf(this.body) })
  }

  get [Symbol.toStringTag](): string {
    return "Request"
  }
}

const bodiless = [204, 205, 304]

/** What fetch returns. */
export class Response extends FetchMessage {
  readonly status: number
  readonly statusText: string
  readonly url: string = ""
  readonly redirected: boolean = false
  readonly type: string = "default"

  constructor(body?: BodyInit | null, init?: ResponseInit) {
    super(body, init?.headers)
    this.status = Math.trunc(init?.status ?? 200)
    this.statusText = `${init?.statusText ?? ""}`
    if (!(this.status >= 200 && this.status <= 599)) throw new RangeError("the status must be from 200 to 599")
    if (this.body && bodiless.includes(this.status)) throw new TypeError(`a response with the status ${this.status} cannot have a body`)
  }

  /** Returns a response whose body is `data` as JSON. */
  static json(data: unknown, init?: ResponseInit): Response {
    const text = JSON.stringify(data)
    if (text === undefined) throw new TypeError("the value cannot be written as JSON")
    const headers = new Headers(init?.headers)
    if (!headers.has("content-type")) headers.set("content-type", "application/json")
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers })
  }

  /** Whether the status is from 200 to 299. */
  get ok(): boolean {
    return this.status >= 200 && this.status <= 299
  }

  clone(): Response {
    return Object.assign(new Response(), this, { body: copyOf(this.body), headers: new Headers(this.headers) })
  }

  get [Symbol.toStringTag](): string {
    return "Response"
  }
}

function argumentOf({ url, method, headers, redirect, body }: Request): object {
  const content = body ? take(body) : undefined
  const sent = typeof content === "object" ? { body_base64: __toText(content, "base64") } : { body: content }
  return { url, method, headers: Object.fromEntries(headers), ...sent, redirect }
}

function responseOf(request: Request, result: FetchResult): Response {
  const { status = 200, body = "", body_base64 } = result
  const content = body_base64 ? __toBytes(body_base64, "base64") : typeof body === "string" ? body : JSON.stringify(body)
  const empty = request.method === "HEAD" || bodiless.includes(status)
  const response = new Response(empty ? null : new FetchBodyStream(content), { statusText: result.status_text, headers: result.headers })
  for (const cookie of result.set_cookie ?? []) response.headers.append("set-cookie", cookie)
  // A server may send a status that the constructor refuses.
  return Object.assign(response, { status, url: result.url ?? request.url, redirected: result.redirected ?? false, type: "basic" })
}

/** Sends an HTTP request. A network failure rejects with a TypeError; a status such as 404 does not reject. */
export async function fetch(input: RequestInfo, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init)
  const { signal } = request
  if (signal.aborted) throw signal.reason
  // Made now, while the stack still shows the script's line.
  const failure = new TypeError()
  const [pending, cancel] = __start<FetchResult | null>("http.Fetch", argumentOf(request))
  signal.addEventListener("abort", cancel)
  try {
    const result = await pending
    if (signal.aborted) throw signal.reason
    return responseOf(request, result ?? {})
  } catch (error) {
    if (signal.aborted) throw signal.reason
    const { code, message } = error as { code?: number; message: string }
    throw code === 400 || code === 503 ? Object.assign(failure, { message: `fetch failed: ${message}`, cause: error }) : error
  } finally {
    signal.removeEventListener("abort", cancel)
    cancel()
  }
}
