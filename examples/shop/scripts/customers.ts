import { query } from "../lib/db"

const keySeconds = 30 * 24 * 60 * 60

/** Adds a customer, and returns the key that they send from then on. */
export function SignUp(name: unknown) {
  if (typeof name !== "string" || !name.trim() || name.length > 100) {
    throw new Exception("send a name of 1 to 100 characters", 400)
  }
  const [{ id }] = query<{ id: number }>("INSERT INTO customers (name) VALUES ($1) RETURNING id", name.trim())
  const key = crypto.randomUUID()
  Process("session.Set", "customer", id, keySeconds, sessionOf(key))
  return key
}

/** Refuses by throwing. The session that it returns is where a route's $session.customer comes from. */
export function Guard(_route: string, _params: unknown, _query: unknown, _body: unknown, headers: Record<string, string[]>) {
  const sid = sessionOf(headers["Authorization"]?.[0].replace(/^Bearer /i, "") ?? "")
  if (!Process("session.Get", "customer", sid)) {
    throw new Exception("send the key from POST /api/shop/customers, as Authorization: Bearer <key>", 401)
  }
  return { sid }
}

// Only the hash is stored, so a copy of the database gives nobody's key away.
function sessionOf(key: string) {
  return Process("crypto.Hash", "SHA256", key)
}
