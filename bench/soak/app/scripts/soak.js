const tool = { description: "Version @VERSION@.", input: { type: "object" } }
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

export function Echo({ id }) {
  return `[${id}]`
}
Echo.tool = tool

export async function Slow({ id }) {
  MCP.progress(1, 2)
  await pause(20)
  return Echo({ id })
}
Slow.tool = tool

export function Find({ ticket }) {
  return `Ticket #${ticket}.`
}
Find.tool = tool

export function Gated(input) {
  return Echo(input)
}

export function Throw(input) {
  throw new Exception(Echo(input), 404)
}

export function Spin() {
  for (;;);
}
Spin.timeout = "20ms"

export async function* Count({ id }) {
  for (let i = 0; i < 50; i++) {
    if (i % 10 === 0) await pause(2)
    yield `${id}:${i}`
  }
  return Echo({ id })
}

export async function Nested({ id }) {
  const parts = await Promise.all(id.split("").map((letter) => Process.async("utils.str.Concat", letter, "")))
  for await (const chunk of Process.stream("scripts.soak.Count", { id })) {
    if (chunk === `${id}:10`) return Process("flows.echo", { id: parts.join("") })
  }
}

export async function Fetch({ id }) {
  const response = await fetch(`http://@SITE@/?id=${id}`)
  return Echo({ id: (await response.text()).match(/Page (\w+)/)[1] })
}

export function Keep({ id }) {
  const store = new Store("kept")
  const files = new FS()
  store.Set(id, id, 60)
  files.WriteFile(id, store.GetDel(id))
  const { results } = Process("sql.db.Transaction", { statements: [
    { sql: "CREATE TABLE IF NOT EXISTS ids (id TEXT)" },
    { sql: "INSERT INTO ids VALUES ($1)", params: [files.ReadFile(id)] },
    { sql: "DELETE FROM ids RETURNING id" },
  ] })
  files.Remove(id)
  return Echo(results[2].rows[0])
}
