// Each exported function is a process: this one is scripts.hello.Greet.
export function Greet(name = "world"): string {
  return `Hello, ${name}!`
}

// A generator streams what it yields.
export function* Count(to = 3): Generator<number> {
  for (let n = 1; n <= to; n++) yield n
}

// With .tool, a function is also an MCP tool, and its input is checked at every door.
export function Add({ a, b }: { a: number; b: number }): { sum: number } {
  return { sum: a + b }
}
Add.tool = {
  description: "Add two numbers.",
  input: {
    type: "object",
    properties: { a: { type: "number" }, b: { type: "number" } },
    required: ["a", "b"],
  },
}
