// The MCP server "tracker", which stands for your own.
const tickets = [{ id: 1, title: "greet.py says Helo instead of Hello" }]

export function List() {
  const closed = new Store("closed")
  return { open: tickets.filter((ticket) => !closed.Has(`${ticket.id}`)) }
}
List.tool = { description: "List the open tickets.", input: { type: "object" }, annotations: { readOnlyHint: true } }

export function Close({ id, comment }) {
  if (!tickets.some((ticket) => ticket.id === id)) throw new Exception(`there is no ticket ${id}`, 404)
  new Store("closed").Set(`${id}`, comment)
  return { closed: id }
}
Close.tool = {
  description: "Close a ticket that is fixed.",
  input: { type: "object", required: ["id", "comment"], properties: { id: { type: "integer" }, comment: { type: "string" } } },
}
