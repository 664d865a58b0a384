import { query } from "../lib/db"

// The tests of a run share one throw-away database, so each makes its own customer and product.
function arrange(stock: number) {
  const sku = crypto.randomUUID()
  query("INSERT INTO products VALUES ($1, $1, 250, $2)", sku, stock)
  const [{ id }] = query<{ id: number }>("INSERT INTO customers (name) VALUES ('Ada') RETURNING id")
  return { customer: id, sku, stock: () => Process("scripts.products.List", sku)[0].stock }
}

export async function TestParallelOrdersNeverOversell(t: Testing) {
  const { customer, sku, stock } = arrange(7)
  const orders = Array.from({ length: 10 }, () => Process.async("scripts.orders.Place", customer, { sku, quantity: 2 }))
  const outcomes = await Promise.all(orders.map((order) => order.then(() => 201, (error) => error.code)))
  t.assert.Equal(outcomes.sort(), [201, 201, 201, 409, 409, 409, 409, 409, 409, 409])
  t.assert.Equal(stock(), 1)
}

export function TestBadOrdersAreRefused(t: Testing) {
  const { customer, sku, stock } = arrange(5)
  const refusal = (order: object) => t.assert.Throws(() => Process("scripts.orders.Place", customer, order)).code
  for (const quantity of [0, -1, 1.5, "1", undefined]) t.assert.Equal(refusal({ sku, quantity }), 400, `quantity ${quantity}`)
  t.assert.Equal(refusal({ sku: "unicorn", quantity: 1 }), 404)
  t.assert.Equal(stock(), 5)
}

export function TestOrdersAreLimited(t: Testing) {
  const { customer, sku } = arrange(100)
  const place = () => Process("scripts.orders.Place", customer, { sku, quantity: 1 })
  for (let i = 0; i < 20; i++) place()
  t.assert.Equal(t.assert.Throws(place).code, 429)
}

export function TestOnlyOverdueReservationsExpire(t: Testing) {
  const { customer, sku, stock } = arrange(10)
  let now = 0
  t.mock("utils.now.Timestamp", () => now)
  t.mock("jobs.Start", () => ({}))
  const place = (quantity: number) => Process("scripts.orders.Place", customer, { sku, quantity }).id
  const forgotten = place(4)
  Process("scripts.orders.Confirm", customer, place(2))
  now += 15 * 60
  place(1)

  t.assert.Equal(Process("scripts.orders.Expire"), 1)
  t.assert.Equal(stock(), 7)
  t.assert.Contains(t.assert.Throws(() => Process("scripts.orders.Confirm", customer, forgotten)).message, "already expired")
}

export function TestShippingCanBeTriedAgain(t: Testing) {
  const { customer, sku } = arrange(1)
  const { id } = Process("scripts.orders.Place", customer, { sku, quantity: 1 })
  t.mock("jobs.Start", () => ({}))
  Process("scripts.orders.Confirm", customer, id)

  t.mock("utils.env.Get", () => "https://warehouse.example/parcels")
  t.mock("http.Fetch", () => ({ status: 500 }))
  t.assert.Throws(() => Process("scripts.warehouse.Ship", id))
  t.assert.Equal(Process("scripts.orders.Get", customer, id).status, "confirmed")

  const parcels: unknown[] = []
  t.mock("http.Fetch", (request) => {
    parcels.push(JSON.parse(request.body))
    return { status: 202 }
  })
  Process("scripts.warehouse.Ship", id)
  t.assert.Equal(parcels, [{ name: "Ada", sku, quantity: 1 }])
  t.assert.Equal(Process("scripts.orders.Get", customer, id).status, "shipped")
}
