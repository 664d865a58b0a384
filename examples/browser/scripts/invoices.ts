/** Logs in to the portal, and returns its table of invoices. */
export function List(): { number: string; due: string; amount: number }[] {
  const url = Process("utils.env.Get", "PORTAL_URL") || "http://127.0.0.1:8099"
  const { session_id } = Process("browser.CreateSession", {
    allowed_domains: [new URL(url).hostname],
    allow_private_targets: true, // the portal is on this machine
  })
  try {
    Process("browser.Navigate", { session_id, url })
    Process("browser.Type", { session_id, selector: "[name=user]", text: "ada" })
    // The gateway fills this in, and only on a page of the secret's own origin.
    Process("browser.Type", { session_id, selector: "[name=password]", text: "{{vault:global/portal}}" })
    const { title } = Process("browser.Click", { session_id, selector: "button" })
    if (title !== "Invoices") throw new Exception("the portal refused the password in global/portal", 403)

    // A table's text has a line for each row, with tabs between the cells.
    const { visible_text = "" } = Process("browser.Observe", { session_id, selector: "table", include_visible_text: true })
    return visible_text.split("\n").slice(1).map((row) => {
      const [number, due, amount] = row.split("\t")
      return { number, due, amount: Number(amount) }
    })
  } finally {
    Process("browser.CloseSession", { session_id })
  }
}
List.timeout = "2m"
List.tool = { description: "List the open invoices in the supplier's portal.", input: { type: "object" } }
