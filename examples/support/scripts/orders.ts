type Order = { id: number; item: string; cents: number; status: string }

const order = { type: "integer", description: "the order's number" }

export function Lookup({ order }: { order: number }): Order {
  const [found] = Process("sql.db.Query", { sql: "SELECT * FROM orders WHERE id = $1", params: [order] }).rows as Order[]
  if (!found) throw new Exception(`there is no order ${order}: ask the customer to check the number`, 404)
  return found
}
Lookup.tool = {
  description: "Find an order by its number.",
  input: { type: "object", properties: { order }, required: ["order"] },
}

/** app.yao makes this wait for a person, who is shown the arguments. An error goes back to the model. */
export function Refund({ order }: { order: number; reason: string }): Order {
  const sql = "UPDATE orders SET status = 'refunded' WHERE id = $1 AND status <> 'refunded'"
  const changed = Process("sql.db.Exec", { sql, params: [order] }).rows_affected
  const found = Lookup({ order })
  if (!changed) throw new Exception(`order ${order} has been refunded already`, 409)
  return found
}
Refund.tool = {
  description: "Refund an order in full.",
  input: { type: "object", properties: { order, reason: { type: "string" } }, required: ["order", "reason"] },
}

/** Runs at start and after every reload, so it must be safe to repeat. */
export function _Setup() {
  Process("sql.db.Exec", {
    sql: `
      CREATE TABLE IF NOT EXISTS orders (id INTEGER PRIMARY KEY, item TEXT NOT NULL, cents INTEGER NOT NULL, status TEXT NOT NULL);
      INSERT OR IGNORE INTO orders VALUES (1, 'Iron teapot', 4500, 'delivered'), (2, 'Green tea', 650, 'shipped');`,
  })
}
