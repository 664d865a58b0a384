import { query } from "../lib/db"

/** Lets in only what the payment provider has signed. The key stays in the vault. */
export function Signed(_route: string, _params: unknown, _query: unknown, _body: unknown, headers: Record<string, string[]>, raw: string | null) {
  // The signature is over the bytes as they were sent, which parsing would change.
  if (!raw || !verify(raw, headers["X-Signature"]?.[0] ?? "")) {
    throw new Exception("send X-Signature: sha256=<the HMAC of the body, in hex>", 401)
  }
}

function verify(data: string, signature: string) {
  try {
    return Process("crypto.VerifyHmac", { secret: "global/payments", data, signature }).valid
  } catch (error) {
    throw (error as Exception).code === 404 ? new Exception("the shop has no key for this webhook yet: see its README", 503) : error
  }
}

/** Confirms an order that has been paid for. A webhook may arrive twice, so a repeat changes nothing. */
export function Paid(id: unknown): { id: number; status: string } {
  if (typeof id !== "number") throw new Exception("send the order's id as order", 400)
  const [order] = query<{ customer: number; status: string }>("SELECT customer, status FROM orders WHERE id = $1", id)
  if (!order) throw new Exception("no such order", 404)
  const { status } = order.status === "reserved" ? Process("scripts.orders.Confirm", order.customer, id) : order
  return { id, status }
}
