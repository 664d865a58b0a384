package yaogate

import io.grpc.ChannelCredentials
import io.grpc.Grpc
import io.grpc.InsecureChannelCredentials
import io.grpc.Status
import io.grpc.Status.Code
import io.grpc.StatusException
import io.grpc.TlsChannelCredentials
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kotlinx.serialization.json.JsonElement
import yao.YaoGrpcKt.YaoCoroutineStub
import yao.YaoOuterClass.HeartbeatRequest
import yao.YaoOuterClass.RunRequest
import java.util.concurrent.TimeUnit
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds

/** The major version of the wire contract that this client speaks. */
const val PROTOCOL_MAJOR_VERSION: Int = 1

private const val DEFAULT_ADDRESS = "127.0.0.1:9099"
private val outages = setOf(Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED, Code.RESOURCE_EXHAUSTED, Code.INTERNAL)

/** A value that a process yields. The last one of a stream is [done], and holds the result. */
data class Chunk(val data: JsonElement, val done: Boolean)

/** What a sandbox reports with a beat. */
data class Usage(val cpuPercent: Int = 0, val memBytes: Long = 0, val runningProcs: Int = 0)

/** One connection to a gateway, safe for concurrent use. A failed call throws gRPC's [StatusException]. */
class Client(
    address: String = DEFAULT_ADDRESS,
    tokens: Tokens = Tokens(),
    private val sandboxId: String = "",
    credentials: ChannelCredentials = InsecureChannelCredentials.create(),
) : AutoCloseable {
    private val auth = Auth(tokens, sandboxId)

    // The gateway enforces its own limit on a message, which its operator may have raised.
    private val channel = Grpc.newChannelBuilder(address, credentials).maxInboundMessageSize(Int.MAX_VALUE).intercept(auth).build()

    /** The generated stub, for the other RPCs. Its calls carry the token and renew it too. */
    val stub: YaoCoroutineStub = YaoCoroutineStub(channel)

    /** The current pair. A refresh token works once, so a program that keeps its tokens must save these. */
    val tokens: Tokens get() = auth.current.get()

    /** Calls a process with arguments that [jsonBytes] takes. A timeout of 0 is the process's own. */
    suspend fun run(name: String, vararg args: Any?, timeoutSeconds: Int = 0): JsonElement =
        stub.run(request(name, args, timeoutSeconds)).data.toJson()

    /** Like [run], as a cold flow: each collector makes the call, and one that leaves cancels it. */
    fun stream(name: String, vararg args: Any?, timeoutSeconds: Int = 0): Flow<Chunk> = flow {
        var done = false
        stub.stream(request(name, args, timeoutSeconds)).collect {
            done = it.done
            emit(Chunk(it.data.toJson(), done))
        }
        if (!done) throw Status.INTERNAL.withDescription("the stream of $name ended without a result").asException()
    }

    /** Beats until the gateway says to shut down. It outlasts an outage, and throws a refusal. */
    suspend fun heartbeat(interval: Duration = 10.seconds, usage: suspend () -> Usage = { Usage() }) {
        require(interval.isPositive()) { "the interval is $interval: make it more than zero" }
        while (beat(usage()) != "shutdown") delay(interval)
    }

    private suspend fun beat(usage: Usage): String? {
        val request = HeartbeatRequest.newBuilder().setSandboxId(sandboxId)
        request.setCpuPercent(usage.cpuPercent).setMemBytes(usage.memBytes).setRunningProcs(usage.runningProcs)
        // After an outage gRPC waits up to two minutes to reconnect: too long to be silent.
        channel.resetConnectBackoff()
        return try {
            stub.withWaitForReady().withDeadlineAfter(10, TimeUnit.SECONDS).heartbeat(request.build()).action
        } catch (e: StatusException) {
            if (e.status.code in outages && !channel.isShutdown) null else throw e
        }
    }

    private fun request(name: String, args: Array<*>, timeout: Int): RunRequest =
        RunRequest.newBuilder().setProcess(name).setArgs(jsonBytes(args)).setTimeout(timeout).build()

    /** Ends the connection and the calls on it. */
    override fun close() {
        channel.shutdownNow()
    }

    companion object {
        /** Connects by YAO_GRPC_ADDR, YAO_TOKEN, YAO_REFRESH_TOKEN, YAO_SANDBOX_ID and YAO_GRPC_TLS. */
        fun fromEnv(env: Map<String, String> = System.getenv()): Client {
            fun read(name: String): String = env["YAO_$name"].orEmpty()
            val credentials = when (read("GRPC_TLS").lowercase()) {
                "true", "t", "1" -> TlsChannelCredentials.create()
                "false", "f", "0", "" -> InsecureChannelCredentials.create()
                else -> throw IllegalArgumentException("YAO_GRPC_TLS is \"${read("GRPC_TLS")}\": set it to true or false")
            }
            val tokens = Tokens(read("TOKEN"), read("REFRESH_TOKEN"))
            return Client(read("GRPC_ADDR").ifEmpty { DEFAULT_ADDRESS }, tokens, read("SANDBOX_ID"), credentials)
        }
    }
}
