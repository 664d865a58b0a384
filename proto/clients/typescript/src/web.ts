import { Code, ConnectError, type Transport } from "@connectrpc/connect"
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web"
import { forget, type Auth } from "./auth.js"

export function webTransport(baseUrl: string, protocol: "connect" | "grpc-web", auth: Auth): Transport {
  return (protocol === "connect" ? createConnectTransport : createGrpcWebTransport)({
    baseUrl,
    useBinaryFormat: true,
    // Not an interceptor, which sees a unary call's headers only when the call ends.
    async fetch(url, init) {
      const headers = new Headers(init?.headers)
      const renew = auth.sign(headers)
      const response = await fetch(url, { ...init, headers }).catch((error: unknown) => {
        if (init?.signal?.aborted) throw error
        // Connect would say Unknown, where the other clients say Unavailable.
        throw new ConnectError(`cannot reach ${baseUrl}: check that it is a running gateway's HTTP address`, Code.Unavailable, undefined, undefined, error)
      })
      renew(response.headers)
      return new Response(response.body, { status: response.status, headers: forget(new Headers(response.headers)) })
    },
  })
}
