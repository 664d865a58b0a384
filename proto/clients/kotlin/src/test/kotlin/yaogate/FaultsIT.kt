package yaogate

import io.grpc.Status
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder
import kotlinx.coroutines.CompletableDeferred
import kotlinx.coroutines.awaitCancellation
import kotlinx.coroutines.flow.first
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.onCompletion
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import org.junit.Assert.assertEquals
import org.junit.Test
import yao.YaoGrpcKt.YaoCoroutineImplBase
import yao.YaoOuterClass
import java.net.InetSocketAddress
import java.util.concurrent.atomic.AtomicInteger
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.minutes

// What the vectors cannot show, against a stand-in for the gateway.
class FaultsIT {
    private val beats = AtomicInteger()
    private val cancelled = CompletableDeferred<Unit>()
    private val gateway = object : YaoCoroutineImplBase() {
        override suspend fun heartbeat(request: YaoOuterClass.HeartbeatRequest): YaoOuterClass.HeartbeatResponse {
            if (beats.incrementAndGet() < 3) throw Status.UNAVAILABLE.asException()
            return YaoOuterClass.HeartbeatResponse.newBuilder().setAction("shutdown").build()
        }

        override fun stream(request: YaoOuterClass.RunRequest) = flow {
            emit(YaoOuterClass.Chunk.newBuilder().setData(jsonBytes(1)).build())
            awaitCancellation()
        }.onCompletion { cancelled.complete(Unit) }
    }

    private fun test(body: suspend (Client) -> Unit) = runBlocking {
        val server = NettyServerBuilder.forAddress(InetSocketAddress("127.0.0.1", 0)).addService(gateway).build().start()
        try {
            Client("127.0.0.1:${server.port}").use { withTimeout(1.minutes) { body(it) } }
        } finally {
            server.shutdownNow()
        }
    }

    @Test
    fun heartbeatOutlastsAnOutage() = test { client ->
        client.heartbeat(1.milliseconds)
        assertEquals(3, beats.get())
    }

    @Test
    fun leavingCancelsAStream() = test { client ->
        assertEquals(1, client.stream("endless").first().data.decode<Int>())
        cancelled.await()
    }
}
