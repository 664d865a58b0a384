type IntegerArray = Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array | BigInt64Array | BigUint64Array

/** Secure random values. For hashes, call the process `crypto.Hash`. */
export const crypto: {
  randomUUID(): string
  /** Fills at most 65,536 bytes. */
  getRandomValues<T extends IntegerArray>(array: T): T
} = {
  randomUUID() {
    const bytes = __random(16)
    bytes[6] = (bytes[6] & 0x0f) | 0x40
    bytes[8] = (bytes[8] & 0x3f) | 0x80
    const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")
    return [hex.slice(0, 8), hex.slice(8, 12), hex.slice(12, 16), hex.slice(16, 20), hex.slice(20)].join("-")
  },
  getRandomValues(array) {
    if (!ArrayBuffer.isView(array) || !/int/i.test(array[Symbol.toStringTag])) throw new TypeError("getRandomValues needs an array of integers")
    if (array.byteLength > 65536) throw new RangeError("getRandomValues fills at most 65536 bytes")
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).set(__random(array.byteLength))
    return array
  },
}
