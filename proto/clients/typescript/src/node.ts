import { Code, ConnectError, type Transport } from "@connectrpc/connect"
import { createGrpcTransport } from "@connectrpc/connect-node"
import { forget, type Auth } from "./auth.js"

export const env: Record<string, string | undefined> = process.env

function tlsFromEnv(): boolean {
  const setting = env.YAO_GRPC_TLS || "false"
  if (!/^(true|t|1|false|f|0)$/i.test(setting)) throw new Error(`YAO_GRPC_TLS is "${setting}": set it to true or false`)
  return /^[t1]/i.test(setting)
}

export function grpcTransport(addr: string, tls: boolean | undefined, auth: Auth): Transport {
  const { stream } = createGrpcTransport({
    baseUrl: `${(tls ?? tlsFromEnv()) ? "https" : "http"}://${addr}`,
    interceptors: [
      (next) => async (request) => {
        const renew = auth.sign(request.header)
        const response = await next(request)
        renew(response.header)
        forget(response.header)
        return response
      },
    ],
  })
  return {
    stream,
    // A stream of one is the same on the wire, and shows its headers before the call ends.
    async unary(method, signal, timeoutMs, header, input, values) {
      const one = (async function* () {
        yield input
      })()
      const response = await stream({ ...method, methodKind: "server_streaming" }, signal, timeoutMs, header, one, values)
      let message
      for await (message of response.message);
      if (!message) throw new ConnectError("the call ended without a result", Code.Internal)
      return { ...response, stream: false, method, message }
    },
  }
}
