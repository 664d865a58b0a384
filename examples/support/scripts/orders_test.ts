export function TestAnOrderIsRefundedOnce(t: Testing) {
  const refund = () => Process("scripts.orders.Refund", { order: 2, reason: "stale" })
  t.assert.Equal(refund().status, "refunded")
  t.assert.Equal(t.assert.Throws(refund).code, 409)
}

export function TestAnUnknownOrderIsNotFound(t: Testing) {
  t.assert.Equal(t.assert.Throws(() => Process("scripts.orders.Lookup", { order: 99 })).code, 404)
  t.assert.Equal(t.assert.Throws(() => Process("scripts.orders.Refund", { order: 99, reason: "lost" })).code, 404)
}
