// Runs against the gateway that `go test ./proto/clients -clients typescript` starts.
import assert from "node:assert/strict"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { createServer, type AddressInfo } from "node:net"
import { describe, it } from "node:test"
import { setTimeout } from "node:timers/promises"
import { inspect } from "node:util"
import { Code, connect, type Client, type ConnectError } from "yaogate"

for (const name of ["YAO_GRPC_ADDR", "YAO_HTTP_URL", "YAO_TOKEN"]) {
  assert(process.env[name], `${name} is not set: run go test ./proto/clients -clients typescript`)
}
const vectors = JSON.parse(readFileSync(new URL("../../../vectors.json", import.meta.url), "utf8"))
const admin = connect()

async function call(vector: any, client: Client, held: any, chunks: unknown[]): Promise<any> {
  const name: string = vector.process
  switch (vector.call) {
    case "run":
      return client.run(name, ...vector.args)
    case "stream": {
      const stream = client.stream(name, ...vector.args)
      for await (const chunk of stream) chunks.push(chunk)
      return stream.result
    }
    case "mcp": {
      const request = { sessionId: vector.server, tool: vector.tool, arguments: Buffer.from(JSON.stringify(vector.args[0])) }
      return JSON.parse(Buffer.from((await client.stub.mCPCallTool(request)).result).toString())
    }
    case "heartbeat": {
      const { cpu_percent: cpuPercent, mem_bytes: memBytes, running_procs: runningProcs } = vector.result
      const beating = client.heartbeat(50, () => ({ cpuPercent, memBytes, runningProcs }))
      const [shutdown, heard] = await Promise.all([beating, admin.run(name, held.sandbox_id)])
      assert(shutdown)
      return heard
    }
  }
  assert.fail(`unknown call ${vector.call}`)
}

async function attempt(vector: any, client: Client, held: any) {
  const chunks: unknown[] = []
  const outcome = call(vector, client, held, chunks)
  if (vector.error) {
    await assert.rejects(outcome, (error: ConnectError) => error.code === vector.error.code && error.rawMessage.includes(vector.error.message) && !inspect(error).includes("ygt_"))
  } else if (vector.result_length) assert.equal((await outcome).length, vector.result_length)
  else assert.deepEqual(await outcome, vector.result)
  assert.deepEqual(chunks, vector.chunks ?? [])
}

for (const protocol of ["grpc", "connect", "grpc-web"] as const) {
  describe(protocol, { concurrency: true }, () => {
    for (const vector of vectors) {
      it(vector.name, async () => {
        const held: any = vector.as ? await admin.run(String(vector.as.process), ...vector.as.args) : {}
        const client = connect({ protocol, token: held.token, refreshToken: held.refresh_token, sandboxId: held.sandbox_id })
        if (vector.expired) await setTimeout(1100)
        await Promise.all(Array.from({ length: vector.times ?? 1 }, () => attempt(vector, client, held)))
        if (vector.expired) {
          assert.notEqual(client.tokens().token, held.token)
          assert.notEqual(client.tokens().refreshToken, held.refresh_token)
        }
      })
    }

    it("a built-in is typed by its name, and tokens are never shown", async () => {
      const { token } = await connect({ protocol }).run("tokens.Create", { scopes: ["grpc:run"] })
      const client = connect({ protocol, token })
      assert(token && !(inspect(client, { showHidden: true, depth: 9 }) + JSON.stringify(client)).includes(token))
      // @ts-expect-error scopes is a list
      await assert.rejects(admin.run("tokens.Create", { scopes: 1 }), { code: Code.InvalidArgument })
    })

    // Left running, the call would keep this program from ending.
    it("leaving a stream ends it", async () => {
      const stream = connect({ protocol }).with({ timeoutMs: 3_600_000 }).stream("scripts.vectors.Count", 1e9)
      for await (const chunk of stream) {
        assert.deepEqual(chunk, { i: 1 })
        break
      }
      assert.equal(stream.result, undefined)
    })

    it("a gateway that is down is Unavailable, and an aborted call Canceled", async () => {
      const closed = createServer().listen(0, "127.0.0.1")
      await once(closed, "listening")
      const addr = `127.0.0.1:${(closed.address() as AddressInfo).port}`
      await once(closed.close(), "close")
      const down = connect({ protocol, addr, url: `http://${addr}` })
      await assert.rejects(down.run("system.Info"), { code: Code.Unavailable, message: new RegExp(addr) })
      await assert.rejects(connect({ protocol }).with({ signal: AbortSignal.abort() }).run("system.Info"), { code: Code.Canceled })
    })

    it("a heartbeat outlasts an outage, but not a refusal", async (t) => {
      const down = createServer((socket) => socket.once("data", () => socket.destroy())).listen(0, "127.0.0.1")
      t.after(() => down.close())
      await once(down, "listening")
      const addr = `127.0.0.1:${(down.address() as AddressInfo).port}`
      const stop = new AbortController()
      let beats = 0
      const shutdown = await connect({ protocol, addr, url: `http://${addr}` })
        .with({ signal: stop.signal })
        .heartbeat(1, () => {
          if (++beats === 3) stop.abort()
          return {}
        })
      assert.deepEqual([shutdown, beats], [false, 3])
      await assert.rejects(connect({ protocol, token: "wrong" }).heartbeat(), { code: Code.Unauthenticated })
    })
  })
}
