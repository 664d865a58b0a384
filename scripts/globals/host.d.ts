// What the worker's Go side gives the files in this folder. The files reach each
// other's exports as globals, never by import:
//   declare const Exception: typeof import("./exception").Exception

declare function __log(level: "log" | "debug" | "info" | "warn" | "error", text: string): void

/** Calls a process as Process.async does. Cancelling rejects the result. */
declare function __start<T>(name: string, ...args: unknown[]): [result: Promise<T>, cancel: () => void]

/** Runs calls in parallel and blocks until all have ended, telling `each` of them in the order that they end. */
declare function __parallel(
  tasks: [timeoutMs: number, name: string, ...args: unknown[]][],
  each: (index: number, result: unknown, error: Error | undefined) => void,
): void

/** Streams a process. Ask for one step at a time; the last one holds the result. */
declare function __open(name: string, ...args: unknown[]): [next: () => Promise<[value: unknown, done: boolean]>, cancel: () => void]

/** Streams a process and blocks. If `onChunk` returns false the call is cancelled, and the result is undefined. */
declare function __each<Chunk, T>(onChunk: (chunk: Chunk) => boolean, name: string, ...args: unknown[]): T | undefined

/** Sends a chunk, if this call is being streamed. */
declare function __emit(value: unknown): void

/** Ends this call at once, with the result null. */
declare function __finish(): never

declare function __sleep(ms: number): void
declare function __toBytes(text: string, encoding: "utf-8" | "base64"): Uint8Array<ArrayBuffer>

/** `encoding` is "base64" or a label of the WHATWG Encoding Standard. What cannot be decoded becomes U+FFFD, or throws if `fatal`. */
declare function __toText(bytes: Uint8Array, encoding: string, fatal?: boolean): string

/** The standard name for an encoding's label, or "". */
declare function __encodingName(label: string): string

declare function __sprintf(format: string, ...values: (string | number | boolean)[]): string
declare function __mock(name: string, fn: (...args: never[]) => unknown): void

declare function __random(length: number): Uint8Array

declare const Process: {
  <T = unknown>(name: string, ...args: unknown[]): T
  async<T = unknown>(name: string, ...args: unknown[]): Promise<T>
}
declare function setTimeout(callback: () => void, ms?: number): number
declare function clearTimeout(id: number): void
