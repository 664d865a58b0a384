/** Lets in only what the chat service has signed. The key stays in the vault. */
export function Signed(_route: string, _params: unknown, _query: unknown, _body: unknown, headers: Record<string, string[]>, raw: string | null) {
  if (!raw || !verify(raw, headers["X-Signature"]?.[0] ?? "")) {
    throw new Exception("send X-Signature: sha256=<the HMAC of the body, in hex>", 401)
  }
}

function verify(data: string, signature: string) {
  try {
    return Process("crypto.VerifyHmac", { secret: "global/chat", data, signature }).valid
  } catch (error) {
    throw (error as Exception).code === 404 ? new Exception("this webhook has no key yet: see the README", 503) : error
  }
}

type Delivery = { id: string; thread: string; from: string; text: string }

/** Hands a message to the assistant. Delivered again, it starts nothing and gets the same run's answer. */
export function Receive({ id, thread, from, text }: Delivery): { status: string; replies: string[] } {
  if ([id, thread, from, text].some((field) => typeof field !== "string" || !field)) {
    throw new Exception("send id, thread, from and text, each as a string", 400)
  }
  // Only these fields are passed on, so a delivery cannot choose its channel.
  const routed = Process("gateway.RouteMessage", {
    channel: "chat", message_id: id, conversation_id: thread, sender: from, text, wait_seconds: 10,
  })
  if (routed.decision_reason === "queue_full") throw new Exception("too many unanswered messages: deliver it again later", 429)
  return { status: routed.state ?? routed.decision_reason, replies: routed.outputs }
}
