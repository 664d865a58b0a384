import { query } from "../lib/db"

export interface Order {
  id: number
  sku: string
  quantity: number
  cents: number
  /** A reserved order is confirmed and then shipped, or it expires. */
  status: "reserved" | "confirmed" | "shipped" | "expired"
}

const columns = "id, sku, quantity, cents, status"
const ordersPerMinute = 20
const reservedSeconds = 15 * 60

/** Takes the goods out of stock, and holds them until the order is confirmed or expires. */
export function Place(customer: number, { sku, quantity }: { sku?: unknown; quantity?: unknown }): Order {
  if (typeof sku !== "string" || typeof quantity !== "number" || !Number.isInteger(quantity) || quantity < 1) {
    throw new Exception("send a sku, and a whole quantity of 1 or more", 400)
  }
  if (new Store("limits").Incr(`orders/${customer}`, 1, 60) > ordersPerMinute) {
    throw new Exception("too many orders: wait a minute", 429)
  }
  const order = reserve(customer, sku, quantity)
  if (!order) throw new Exception("no such product: see GET /api/shop/products", 404)
  return order
}

// Calls run in parallel, so reading the stock and then writing it would oversell.
// The table's CHECK decides instead, and its failure, a 412, undoes the whole transaction.
function reserve(customer: number, sku: string, quantity: number) {
  try {
    const { results } = Process("sql.db.Transaction", {
      statements: [
        { sql: "UPDATE products SET stock = stock - $2 WHERE sku = $1", params: [sku, quantity] },
        {
          sql: `INSERT INTO orders (customer, sku, quantity, cents, placed_at)
                SELECT $1, sku, $3, cents * $3, $4 FROM products WHERE sku = $2 RETURNING ${columns}`,
          params: [customer, sku, quantity, Process("utils.now.Timestamp")],
        },
      ],
    })
    return results[1].rows[0] as Order | undefined
  } catch (error) {
    throw (error as Exception).code === 412 ? new Exception("not enough in stock: order fewer", 409) : error
  }
}

/** To anyone but its customer, an order does not exist. */
export function Get(customer: number, id: number | string): Order {
  const [order] = query<Order>(`SELECT ${columns} FROM orders WHERE id = $1 AND customer = $2`, id, customer)
  if (!order) throw new Exception("no such order", 404)
  return order
}

/** Answers at once, and leaves the slow part to a job. A real shop would take payment here. */
export function Confirm(customer: number, id: number | string): Order {
  const [order] = query<Order>(
    `UPDATE orders SET status = 'confirmed' WHERE id = $1 AND customer = $2 AND status = 'reserved' RETURNING ${columns}`,
    id,
    customer,
  )
  if (!order) throw new Exception(`the order is already ${Get(customer, id).status}`, 409)
  Process("jobs.Start", { process: "scripts.warehouse.Ship", args: [order.id] })
  return order
}

/** A generator streams. This one sends the order each time that it changes, until it is settled. */
export function* Follow(customer: number, id: number | string) {
  let sent = ""
  while (sent !== "shipped" && sent !== "expired") {
    if (sent) time.Sleep(500)
    const order = Get(customer, id)
    if (order.status !== sent) yield { event: order.status, data: order }
    sent = order.status
  }
}
Follow.timeout = "20m" // longer than a reservation

/** Run by the schedule. Puts back the stock of orders that were not confirmed in time, and counts them. */
export function Expire(): number {
  const overdue = "status = 'reserved' AND placed_at <= $1"
  const params = [Process("utils.now.Timestamp") - reservedSeconds]
  const { results } = Process("sql.db.Transaction", {
    statements: [
      {
        sql: `UPDATE products SET stock = stock + held.quantity
              FROM (SELECT sku, sum(quantity) AS quantity FROM orders WHERE ${overdue} GROUP BY sku) AS held
              WHERE products.sku = held.sku`,
        params,
      },
      { sql: `UPDATE orders SET status = 'expired' WHERE ${overdue}`, params },
    ],
  })
  return results[1].rows_affected
}
