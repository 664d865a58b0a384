/** Turns text into UTF-8. */
export class TextEncoder {
  readonly encoding: string = "utf-8"

  encode(text: string = ""): Uint8Array<ArrayBuffer> {
    return __toBytes(String(text), "utf-8")
  }

  encodeInto(text: string, into: Uint8Array): { read: number; written: number } {
    const all = this.encode(text)
    const fitting = all.subarray(0, into.length)
    const whole = all.subarray(0, fitting.length - unfinishedUTF8(fitting))
    into.set(whole)
    return { read: __toText(whole, "utf-8").length, written: whole.length }
  }
}

/** How many bytes at the end are the start of a character. */
function unfinishedUTF8(bytes: Uint8Array): number {
  for (let n = 1; n <= Math.min(3, bytes.length); n++) {
    const byte = bytes[bytes.length - n]
    if (byte < 0x80) break
    if (byte >= 0xc0) return byte < 0xf8 && n < (byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2) ? n : 0
  }
  return 0
}

/** Turns bytes into text. With `stream`, a character may be split between calls. */
export class TextDecoder {
  readonly encoding: string
  readonly fatal: boolean
  readonly ignoreBOM: boolean
  #held = new Uint8Array(0)
  #begun = false

  constructor(label: string = "utf-8", options: { fatal?: boolean; ignoreBOM?: boolean } = {}) {
    this.encoding = __encodingName(String(label))
    if (!this.encoding) throw new RangeError(`unknown encoding "${label}"`)
    this.fatal = Boolean(options.fatal)
    this.ignoreBOM = Boolean(options.ignoreBOM)
  }

  decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array(0), options: { stream?: boolean } = {}): string {
    if (!ArrayBuffer.isView(input) && !(input instanceof ArrayBuffer)) throw new TypeError("decode needs bytes")
    const view = ArrayBuffer.isView(input) ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input)
    const all = new Uint8Array(this.#held.length + view.length)
    all.set(this.#held)
    all.set(view, this.#held.length)
    // Only in UTF-8 can a character's start be told, so others wait for the end.
    const ready = !options.stream ? all.length : this.encoding === "utf-8" ? all.length - unfinishedUTF8(all) : 0
    this.#held = all.slice(ready)
    const text = __toText(all.subarray(0, ready), this.encoding, this.fatal)
    const atStart = !this.#begun
    this.#begun = Boolean(options.stream) && (this.#begun || text !== "")
    return atStart && !this.ignoreBOM && text.startsWith("\ufeff") ? text.slice(1) : text
  }
}
