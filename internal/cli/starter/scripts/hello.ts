// Each exported function is a process, named after this file. A running gateway
// picks up your edits as you save them.

// yaogate run scripts.hello.Greet Ada
export function Greet(name = "world") {
  return `Hello, ${name}!`;
}

// A generator streams: yaogate run --stream scripts.hello.Count ::3
export function* Count(to = 3) {
  for (let n = 1; n <= to; n++) yield n;
}

// With .tool, a function is also an MCP tool, and its input is checked:
// yaogate run scripts.hello.Add '::{"a":1,"b":2}'
export function Add({ a, b }: { a: number; b: number }) {
  return { sum: a + b };
}
Add.tool = {
  description: "Add two numbers.",
  input: {
    type: "object",
    properties: { a: { type: "number" }, b: { type: "number" } },
    required: ["a", "b"],
  },
};
