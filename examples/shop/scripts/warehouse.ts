import { query } from "../lib/db"

/** Runs as a job. If it fails, the order stays confirmed and the job can be started again. */
export async function Ship(id: number) {
  const [parcel] = query<{ name: string; sku: string; quantity: number }>(
    `SELECT name, sku, quantity FROM orders JOIN customers ON customers.id = customer
     WHERE orders.id = $1 AND status = 'confirmed'`,
    id,
  )
  if (!parcel) throw new Exception(`order ${id} is not waiting to be shipped`, 409)

  const url = Process("utils.env.Get", "WAREHOUSE_URL")
  if (url) {
    const response = await fetch(url, {
      method: "POST",
      // The key lets the warehouse tell a second attempt from a second order.
      headers: { "Content-Type": "application/json", "Idempotency-Key": `order-${id}` },
      body: JSON.stringify(parcel),
    })
    if (!response.ok) throw new Exception(`the warehouse answered ${response.status} for order ${id}`, 503)
  } else {
    log.Info("order %d was sent nowhere, as WAREHOUSE_URL is not set", id)
  }
  query("UPDATE orders SET status = 'shipped' WHERE id = $1", id)
}
