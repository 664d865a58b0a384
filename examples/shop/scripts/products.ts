import { query } from "../lib/db"

export interface Product {
  sku: string
  name: string
  cents: number
  stock: number
}

/** The first 100 products whose names contain the text. */
export function List(text = "") {
  return query<Product>("SELECT sku, name, cents, stock FROM products WHERE instr(lower(name), lower($1)) ORDER BY sku LIMIT 100", text)
}

export function Search({ text }: { text: string }) {
  return { products: List(text) }
}
// This makes it an MCP tool. The gateway checks the input before the function runs.
Search.tool = {
  description: "Find products by part of their name. Gives each one's price in cents and how many are in stock.",
  input: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
  output: { type: "object", properties: { products: { type: "array" } }, required: ["products"] },
  annotations: { readOnlyHint: true },
}
