package yaogate

import com.google.protobuf.ByteString
import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonElement
import kotlinx.serialization.json.JsonNull
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.decodeFromJsonElement
import kotlinx.serialization.serializer

// A later gateway may add fields.
@PublishedApi
internal val json: Json = Json { ignoreUnknownKeys = true }

/** Reads a result as a native value or a `@Serializable` class, such as those in `yaogate.types`. */
inline fun <reified T> JsonElement.decode(): T = json.decodeFromJsonElement(this)

/** Parses a protobuf field that holds JSON. */
fun ByteString.toJson(): JsonElement = if (isEmpty) JsonNull else json.parseToJsonElement(toStringUtf8())

/** Encodes plain values, collections and `@Serializable` classes for a protobuf field that holds JSON. */
fun jsonBytes(value: Any?): ByteString = ByteString.copyFromUtf8(element(value).toString())

private fun element(value: Any?): JsonElement =
    when (value) {
        null -> JsonNull
        is JsonElement -> value
        is String -> JsonPrimitive(value)
        is Number -> JsonPrimitive(value)
        is Boolean -> JsonPrimitive(value)
        is Map<*, *> -> JsonObject(value.entries.associate { it.key.toString() to element(it.value) })
        is Iterable<*> -> JsonArray(value.map(::element))
        is Array<*> -> JsonArray(value.map(::element))
        else -> json.encodeToJsonElement(serializer(value.javaClass), value)
    }
