/** An error with an HTTP status, which every door turns into its own kind of code. */
export class Exception extends Error {
  code: number

  constructor(message?: string, code: number = 500) {
    super(message)
    this.code = code
    this.name = `Exception|${code}`
  }
}
