package yaogate

import io.grpc.CallOptions
import io.grpc.Channel
import io.grpc.ClientCall
import io.grpc.ClientInterceptor
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall
import io.grpc.ForwardingClientCallListener.SimpleForwardingClientCallListener
import io.grpc.Metadata
import io.grpc.MethodDescriptor
import java.util.concurrent.atomic.AtomicReference

/** An access token, and the refresh token that renews it. Empty means none. */
data class Tokens(val access: String = "", val refresh: String = "") {
    override fun toString(): String = "Tokens(hidden)"
}

/** Puts the tokens on each call, and takes up renewed ones as soon as the headers arrive. */
internal class Auth(tokens: Tokens, private val sandboxId: String) : ClientInterceptor {
    val current = AtomicReference(Tokens(tokens.access.trim().removePrefix("Bearer "), tokens.refresh.trim()))

    override fun <Req, Res> interceptCall(method: MethodDescriptor<Req, Res>, options: CallOptions, next: Channel): ClientCall<Req, Res> =
        object : SimpleForwardingClientCall<Req, Res>(next.newCall(method, options)) {
            override fun start(listener: Listener<Res>, headers: Metadata) {
                val sent = current.get()
                headers.put(key("x-protocol-version"), "$PROTOCOL_MAJOR_VERSION")
                if (sent.access != "") headers.put(key("authorization"), "Bearer ${sent.access}")
                if (sent.refresh != "") headers.put(key("x-refresh-token"), sent.refresh)
                if (sandboxId != "") headers.put(key("x-sandbox-id"), sandboxId)
                super.start(renewing(sent, listener), headers)
            }
        }

    private fun <Res> renewing(sent: Tokens, listener: ClientCall.Listener<Res>): ClientCall.Listener<Res> =
        object : SimpleForwardingClientCallListener<Res>(listener) {
            override fun onHeaders(headers: Metadata) {
                val access = headers[key("x-access-token")]
                val refresh = headers[key("x-refresh-token")]
                // A late answer to an older pair must not replace a newer one.
                if (access != null && refresh != null) current.compareAndSet(sent, Tokens(access, refresh))
                super.onHeaders(headers)
            }
        }

    private fun key(name: String): Metadata.Key<String> = Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER)
}
