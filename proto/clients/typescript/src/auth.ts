export const PROTOCOL_MAJOR_VERSION = 1

export interface Tokens {
  token: string
  refreshToken: string
}

/** Puts the tokens on each call, and takes up renewed ones. They are private so that no log shows them. */
export class Auth {
  #tokens: Tokens
  readonly sandboxId: string

  constructor(tokens: Tokens, sandboxId: string) {
    this.#tokens = tokens
    this.sandboxId = sandboxId
  }

  tokens(): Tokens {
    return { ...this.#tokens }
  }

  /** Fills in a request's headers. Give the response's headers to the result as soon as they arrive. */
  sign(request: Headers): (response: Headers) => void {
    const sent = this.#tokens
    request.set("x-protocol-version", String(PROTOCOL_MAJOR_VERSION))
    if (sent.token) request.set("authorization", `Bearer ${sent.token.replace(/^Bearer /, "")}`)
    if (sent.refreshToken) request.set("x-refresh-token", sent.refreshToken)
    if (this.sandboxId) request.set("x-sandbox-id", this.sandboxId)
    return (response) => {
      const token = response.get("x-access-token")
      const refreshToken = response.get("x-refresh-token")
      // A late answer to an older pair must not replace a newer one.
      if (token && refreshToken && this.#tokens === sent) this.#tokens = { token, refreshToken }
    }
  }
}

/** Connect copies a response's headers into its errors, which get printed. */
export function forget(headers: Headers): Headers {
  headers.delete("x-access-token")
  headers.delete("x-refresh-token")
  return headers
}
