/** @param {{ id: number, customer: string, status: string, quantity: number, price: number }[]} orders */
export function Run(orders) {
  const lines = orders
    .filter((order) => order.status === "paid")
    .map((order) => ({ id: order.id, customer: order.customer, amount: order.quantity * order.price }));
  return { lines, total: lines.reduce((sum, line) => sum + line.amount, 0) };
}
