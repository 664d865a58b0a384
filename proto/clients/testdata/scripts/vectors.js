// The app that vectors.json calls.
export const Echo = (...args) => args

export function* Count(n, fail) {
  for (let i = 1; i <= n; i++) yield { i }
  if (fail) throw new Exception("out of numbers", 409)
  return "counted"
}

export function Add({ a, b }) {
  return { sum: a + b }
}
Add.tool = { description: "Add two numbers.", input: { type: "object", required: ["a", "b"] }, output: { type: "object" } }

// Stops a sandbox once it has beaten twice, and returns the figures that it gave.
export async function StopOnceHeard(sandbox_id) {
  for (;;) {
    const beats = Process("sandbox.Get", { sandbox_id }).history ?? []
    if (beats.length >= 2) {
      Process("sandbox.Stop", { sandbox_id })
      const { cpu_percent, mem_bytes, running_procs } = beats[0]
      return { cpu_percent, mem_bytes, running_procs }
    }
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
}

// More than the 4 MiB that gRPC libraries take by default.
export const Large = () => "x".repeat(5 << 20)
