import { Code, ConnectError, createClient, type Client as Stub } from "@connectrpc/connect"
import { env, grpcTransport } from "#platform"
import { Auth, type Tokens } from "./auth.js"
import type { Processes } from "./gen/processes.js"
import { Yao } from "./gen/yao_pb.js"
import { webTransport } from "./web.js"

/** In Node, what is not given comes from the variable named. */
export interface Options {
  /** By default grpc in Node, and grpc-web in a browser or when `url` is given. With connect, a long `run` gets its renewed tokens late. */
  protocol?: "grpc" | "connect" | "grpc-web"
  /** For grpc. YAO_GRPC_ADDR, or 127.0.0.1:9099. */
  addr?: string
  /** For grpc. YAO_GRPC_TLS. */
  tls?: boolean
  /** For connect and grpc-web. YAO_HTTP_URL, or http://127.0.0.1:5099. */
  url?: string
  /** YAO_TOKEN. */
  token?: string
  /** YAO_REFRESH_TOKEN, unless `token` is given. */
  refreshToken?: string
  /** YAO_SANDBOX_ID. */
  sandboxId?: string
}

export interface Limits {
  signal?: AbortSignal
  /** Replaces the gateway's own deadline. */
  timeoutMs?: number
}

export interface Usage {
  cpuPercent?: number
  memBytes?: number
  runningProcs?: number
}

/** A call's chunks, to read once. The loop starts the call, and leaving it early cancels the call. */
export interface Stream<Result> extends AsyncIterable<unknown> {
  /** Set once the loop has run to its end. */
  result?: Result
}

type Name = keyof Processes | (string & {})
type Args<N> = N extends keyof Processes ? Processes[N]["args"] : unknown[]
type Result<N> = N extends keyof Processes ? Processes[N]["result"] : unknown

// A dropped connection is Unknown to connect-web, and Aborted or Canceled to Node.
const outage = [Code.Unavailable, Code.DeadlineExceeded, Code.ResourceExhausted, Code.Internal, Code.Unknown, Code.Aborted, Code.Canceled]
// A figure that cannot be encoded, such as NaN, must not silence the beat.
const whole = (n: number, most = 2 ** 31 - 1) => Math.min(Math.max(Math.round(n) || 0, 0), most)
const decode = (data: Uint8Array) => JSON.parse(new TextDecoder().decode(data))

/** Returns a client, which connects at the first call and keeps no idle program alive. */
export function connect(options: Options = {}): Client {
  const token = options.token ?? env.YAO_TOKEN ?? ""
  const refreshToken = options.refreshToken ?? (options.token === undefined ? env.YAO_REFRESH_TOKEN : "") ?? ""
  const auth = new Auth({ token, refreshToken }, options.sandboxId ?? env.YAO_SANDBOX_ID ?? "")
  const protocol = options.protocol ?? (options.url || !grpcTransport ? "grpc-web" : "grpc")
  const transport =
    protocol === "grpc"
      ? grpcTransport?.(options.addr || env.YAO_GRPC_ADDR || "127.0.0.1:9099", options.tls, auth)
      : webTransport(options.url || env.YAO_HTTP_URL || "http://127.0.0.1:5099", protocol, auth)
  if (!transport) throw new Error('grpc needs Node: set protocol to "connect" or "grpc-web"')
  return new Client(createClient(Yao, transport), auth, {})
}

/** A call that fails throws a ConnectError, with the gRPC `code` and the gateway's `rawMessage`. */
export class Client {
  /** For the other RPCs. Its calls carry the tokens and renew them. */
  readonly stub: Stub<typeof Yao>
  readonly #auth: Auth
  readonly #limits: Limits

  constructor(stub: Stub<typeof Yao>, auth: Auth, limits: Limits) {
    this.stub = stub
    this.#auth = auth
    this.#limits = limits
  }

  /** The current pair. A refresh token works once, so a program that keeps its tokens must save these. */
  tokens(): Tokens {
    return this.#auth.tokens()
  }

  /** The same connection, with limits on `run` and `stream`. The signal also stops `heartbeat`. */
  with(limits: Limits): Client {
    return new Client(this.stub, this.#auth, { ...this.#limits, ...limits })
  }

  /** Calls a process and returns its result. A built-in is typed by its name. */
  async run<N extends Name>(name: N, ...args: Args<N>): Promise<Result<N>> {
    return decode((await this.stub.run(this.#request(name, args), this.#limits)).data)
  }

  /** Like `run`, with each chunk as it arrives. */
  stream<N extends Name>(name: N, ...args: Args<N>): Stream<Result<N>> {
    const { stub } = this
    const request = this.#request(name, args)
    const limits = this.#limits
    const stream: Stream<Result<N>> = { [Symbol.asyncIterator]: () => chunks }
    const chunks = (async function* () {
      const leave = new AbortController()
      const signal = limits.signal ? AbortSignal.any([limits.signal, leave.signal]) : leave.signal
      const call = stub.stream(request, { ...limits, signal })[Symbol.asyncIterator]()
      try {
        for (let next; !(next = await call.next()).done; ) {
          if (next.value.done) stream.result = decode(next.value.data)
          else yield decode(next.value.data)
        }
      } finally {
        leave.abort()
        drain(call).catch(() => {})
      }
      if (!("result" in stream)) throw new ConnectError("the stream ended without a result", Code.Internal)
    })()
    return stream
  }

  /** Beats until the gateway says to shut down (true) or the signal aborts (false). It outlasts an outage. */
  async heartbeat(intervalMs = 10_000, usage: () => Usage = () => ({})): Promise<boolean> {
    const { signal } = this.#limits
    while (!signal?.aborted) {
      const { cpuPercent = 0, memBytes = 0, runningProcs = 0 } = usage()
      const beat = { sandboxId: this.#auth.sandboxId, cpuPercent: whole(cpuPercent), memBytes: BigInt(whole(memBytes, 2 ** 53)), runningProcs: whole(runningProcs) }
      try {
        if ((await this.stub.heartbeat(beat, { signal, timeoutMs: 10_000 })).action === "shutdown") return true
      } catch (error) {
        if (!outage.includes(ConnectError.from(error).code)) throw error
      }
      if (!signal?.aborted) await pause(intervalMs > 0 ? intervalMs : 10_000, signal)
    }
    return false
  }

  #request(process: string, args: unknown[]) {
    return { process, args: new TextEncoder().encode(JSON.stringify(args)), timeout: Math.ceil((this.#limits.timeoutMs ?? 0) / 1000) }
  }
}

/** Connect clears a deadline's timer only when a read reaches the call's end. */
async function drain(call: AsyncIterator<unknown>): Promise<void> {
  while (!(await call.next()).done);
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, ms)
    signal?.addEventListener("abort", wake)
    function wake() {
      clearTimeout(timer)
      signal?.removeEventListener("abort", wake)
      resolve()
    }
  })
}
