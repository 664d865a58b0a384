package yaogate

import io.grpc.Status
import io.grpc.StatusException
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonNull
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.booleanOrNull
import kotlinx.serialization.json.double
import kotlinx.serialization.json.jsonArray
import kotlinx.serialization.json.jsonObject
import kotlinx.serialization.json.longOrNull
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNotEquals
import org.junit.Assert.assertThrows
import org.junit.Assert.assertTrue
import org.junit.Test
import yao.YaoOuterClass.MCPCallRequest
import yaogate.types.TokensCreateInput
import yaogate.types.TokensCreateOutput
import java.io.ByteArrayOutputStream
import java.io.File
import java.io.PrintStream
import kotlin.time.Duration.Companion.milliseconds
import kotlin.time.Duration.Companion.minutes

private operator fun JsonElement.get(key: String) = jsonObject[key]

private fun JsonElement.text(key: String) = this[key]?.decode<String>().orEmpty()

private fun JsonElement.number(key: String) = this[key]?.decode<Long>() ?: 0

private fun JsonElement.args() = this["args"]!!.jsonArray.map(::native).toTypedArray()

private fun native(value: JsonElement): Any? = when (value) {
    is JsonNull -> null
    is JsonArray -> value.map(::native)
    is JsonObject -> value.mapValues { native(it.value) }
    is JsonPrimitive -> if (value.isString) value.content else value.booleanOrNull ?: value.longOrNull ?: value.double
}

// Named IT, as it needs a gateway: `mvn install` leaves it out, and `make test` runs it.
class ClientIT {
    private fun test(body: suspend CoroutineScope.(admin: Client) -> Unit) = runBlocking(Dispatchers.Default) {
        for (name in listOf("YAO_GRPC_ADDR", "YAO_TOKEN")) {
            check(!System.getenv(name).isNullOrEmpty()) { "$name is missing: run go test ./proto/clients -clients kotlin" }
        }
        Client.fromEnv().use { admin -> withTimeout(2.minutes) { body(admin) } }
    }

    @Test
    fun vectors() = test { admin ->
        val vectors = Json.parseToJsonElement(File("../vectors.json").readText()).jsonArray
        val failures = vectors.map { v ->
            async { runCatching { verify(v, admin) }.exceptionOrNull()?.let { "${v.text("name")}: $it" } }
        }
        assertEquals(emptyList<String>(), failures.awaitAll().filterNotNull())
    }

    private suspend fun verify(v: JsonElement, admin: Client) {
        val holder = v["as"]?.let { admin.run(it.text("process"), *it.args()) } ?: return attempt(v, admin, admin, "")
        val old = Tokens(holder.text("token"), holder.text("refresh_token"))
        val sandbox = holder.text("sandbox_id")
        val env = mapOf("YAO_TOKEN" to old.access, "YAO_REFRESH_TOKEN" to old.refresh, "YAO_SANDBOX_ID" to sandbox)
        Client.fromEnv(System.getenv() + env).use { client ->
            if (v["expired"]?.decode<Boolean>() != true) return attempt(v, client, admin, sandbox)
            delay(1100)
            attempt(v, client, admin, sandbox)
            assertNotEquals(old.access, client.tokens.access)
            assertNotEquals(old.refresh, client.tokens.refresh)
        }
    }

    private suspend fun attempt(v: JsonElement, client: Client, admin: Client, sandbox: String): Unit = coroutineScope {
        for (i in 1..maxOf(v.number("times"), 1)) {
            launch {
                val chunks = mutableListOf<JsonElement>()
                var status = Status.OK
                var result: JsonElement? = null
                try {
                    result = call(v, client, admin, sandbox, chunks)
                } catch (e: StatusException) {
                    status = e.status
                }
                assertEquals("$status", v["error"]?.number("code")?.toInt() ?: 0, status.code.value())
                assertTrue("$status", v["error"]?.text("message").orEmpty() in status.description.orEmpty())
                assertEquals(v["chunks"]?.jsonArray.orEmpty(), chunks)
                when (val length = v["result_length"]) {
                    null -> assertEquals(v["result"], result)
                    else -> assertEquals(length.decode<Int>(), result?.decode<String>()?.length)
                }
            }
        }
    }

    private suspend fun call(v: JsonElement, client: Client, admin: Client, sandbox: String, chunks: MutableList<JsonElement>) =
        when (v.text("call")) {
            "run" -> client.run(v.text("process"), *v.args())

            "stream" -> {
                var result: JsonElement? = null
                client.stream(v.text("process"), *v.args()).collect { if (it.done) result = it.data else chunks.add(it.data) }
                result
            }

            "mcp" -> {
                val request = MCPCallRequest.newBuilder().setSessionId(v.text("server")).setTool(v.text("tool"))
                client.stub.mCPCallTool(request.setArguments(jsonBytes(v.args()[0])).build()).result.toJson()
            }

            "heartbeat" -> coroutineScope {
                val figure = v["result"]!!::number
                val usage = Usage(figure("cpu_percent").toInt(), figure("mem_bytes"), figure("running_procs").toInt())
                launch { client.heartbeat(50.milliseconds) { usage } }
                admin.run(v.text("process"), sandbox)
            }

            else -> error("unknown call ${v["call"]}")
        }

    @Test
    fun generatedTypes() = test { admin ->
        val made = admin.run("tokens.Create", TokensCreateInput(scopes = listOf("grpc:run"), callsPerMinute = 7))
        assertEquals(7L, made.decode<TokensCreateOutput>().callsPerMinute)
    }

    @Test
    fun example() = test {
        val (stdout, printed) = System.out to ByteArrayOutputStream()
        System.setOut(PrintStream(printed))
        try {
            main()
        } finally {
            System.setOut(stdout)
        }
        val want = listOf("""["Ada",{"age":36}]""", """{"i":1}""", """{"i":2}""", """{"i":3}""", """result: "counted"""")
        assertEquals(want, "$printed".trim().lines().drop(1))
    }

    @Test
    fun settings() {
        assertFalse("secret" in "${Tokens("secret", "secret")}")
        assertThrows(IllegalArgumentException::class.java) { Client.fromEnv(mapOf("YAO_GRPC_TLS" to "maybe")) }
    }
}
