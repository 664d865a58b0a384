interface HttpReply<T = any> {
  /** The HTTP status, or 0 if the request failed. */
  status: number
  /** The same as status. */
  code: number
  /** The body: parsed if it is application/json, otherwise base64, and null if empty. */
  data: T
  headers: Record<string, string[]>
  /** Why the request failed, or the message in a JSON body. */
  message: string
}
type HttpHeaders = Record<string, unknown> | Record<string, unknown>[] | null
type HttpQuery = string | object | null

/** Keeps what JSON would lose of an argument. */
function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value
  const bytes = __bytesOf(value)
  if (bytes) return { __bytes: __toText(bytes, "base64") }
  if (!/ (Headers|URLSearchParams|Map)]$/.test(Object.prototype.toString.call(value))) return value
  return Array.from(value as Iterable<[string, unknown]>, ([name, item]) => ({ [name]: item }))
}

/** Views any kind of binary data as bytes. */
export function __bytesOf(value: unknown): Uint8Array | undefined {
  if (value instanceof ArrayBuffer) return new Uint8Array(value)
  return ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : undefined
}

function call<T>(name: string, ...args: unknown[]): HttpReply<T> {
  return Process(`http.${name}`, ...args.map(plain))
}

/** Blocking HTTP requests. They do not throw: one that fails has the status 0 and a message. */
export const http = {
  Get: <T = any>(url: string, query?: HttpQuery, headers?: HttpHeaders): HttpReply<T> => call("Get", url, query, headers),
  /** `files` are paths under the data root, by field name. */
  Post: <T = any>(url: string, body?: unknown, files?: Record<string, string> | null, query?: HttpQuery, headers?: HttpHeaders): HttpReply<T> =>
    call("Post", url, body, files, query, headers),
  Put: <T = any>(url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders): HttpReply<T> =>
    call("Put", url, body, query, headers),
  Patch: <T = any>(url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders): HttpReply<T> =>
    call("Patch", url, body, query, headers),
  Delete: <T = any>(url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders): HttpReply<T> =>
    call("Delete", url, body, query, headers),
  Send: <T = any>(method: string, url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders): HttpReply<T> =>
    call("Send", method, url, body, query, headers),

  /** Gives `onLine` each line of the response as it arrives. It returns 0 to stop, or -1 to fail. */
  Stream(method: string, url: string, onLine: (line: string) => unknown, body?: unknown, query?: HttpQuery, headers?: HttpHeaders): HttpReply<null> {
    if (typeof onLine !== "function") throw new TypeError("the third argument of http.Stream must be a function")
    let reply!: HttpReply<null>
    const onChunk = (chunk: string | HttpReply<null>): boolean => {
      if (typeof chunk !== "string") {
        reply = chunk
        return true
      }
      const verdict = onLine(chunk)
      if (verdict === -1) reply = { status: 0, code: 0, data: null, headers: {}, message: "the handler returned -1" }
      return verdict !== 0 && verdict !== -1
    }
    return __each(onChunk, "http.Stream", method, url, null, ...[body, query, headers].map(plain)) ?? reply
  },
}
