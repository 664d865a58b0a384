// The live inbox, the past decisions, and the page that a console_url leads to.
import { all, run, sleep, watch } from "../api.js";
import { approvalCard, decisionBadge } from "../approval.js";
import { spellOut } from "../jsontext.js";
import { code, empty, errorBox, fill, h, header, href, live, table, time } from "../ui.js";

/** How long the inbox ignores the pointer after a card has left it. */
const SETTLE_MS = 600;

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export async function render(root, { params: [id], query, signal }) {
  if (id) return showOne(root, id, signal);
  const past = live(() => history(query.get("after") ?? undefined, signal), { signal, every: 10000 });
  const [problem, inbox] = [h("div"), h("div", { class: "stack", id: "inbox" })];
  const nothing = empty("Nothing is waiting", "Calls that match a rule under ", code("approvals"), " in app.yao appear here as they are made.");
  nothing.hidden = true;
  root.append(header("Approvals", "Calls that wait for a person, oldest first."), problem, inbox, nothing, h("h2", null, "History"), past);

  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();
  let settling = 0;
  /** @param {string} approvalID */
  function remove(approvalID) {
    const card = cards.get(approvalID);
    if (!card) return;
    cards.delete(approvalID);
    card.remove();
    nothing.hidden = cards.size > 0;
    // The next card moves up, and must not take a click that was meant for this one.
    inbox.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => (inbox.classList.remove("settling"), past.refresh()), SETTLE_MS);
  }
  /** @param {string} record */
  function update(record) {
    const a = JSON.parse(record);
    if (a.decision !== "pending") return remove(a.approval_id);
    if (!cards.has(a.approval_id)) cards.set(a.approval_id, inbox.appendChild(approvalCard(record, update)));
    nothing.hidden = true;
  }
  // A new stream names only what is pending, not what was decided while there was none.
  async function catchUp() {
    const gone = new Set(cards.keys());
    for (const a of await all("approvals.ListApprovals", "approvals", { decision: "pending" }, { signal })) gone.delete(a.approval_id);
    gone.forEach(remove);
    nothing.hidden = cards.size > 0;
    fill(problem);
  }
  await watch("approvals.Watch", () => (catchUp().catch(() => {}), []), update, {
    signal, raw: true, onRetry: (error) => fill(problem, errorBox(`Reconnecting. ${error.message}`)),
  });
}

/** @param {string | undefined} after @param {AbortSignal} signal */
async function history(after, signal) {
  const page = await run("approvals.ListApprovals", { limit: 50, after }, { signal });
  /** @type {any[]} */
  const records = page.approvals;
  return [
    table({
      Process: (a) => h("a", { class: "mono", href: href("approvals", a.approval_id) }, spellOut(a.process)),
      "Asked by": (a) => spellOut(a.principal),
      Decision: (a) => decisionBadge(a),
      "Decided by": (a) => a.withdrawn_by ?? a.decided_by,
      Asked: (a) => time(a.created_unix_ms),
    }, records.filter((a) => a.decision !== "pending"), empty("No decisions here yet", "They are kept for 90 days.")),
    page.next_after && h("a", { href: `${href("approvals")}?after=${page.next_after}` }, "Older"),
  ];
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} signal */
async function showOne(root, id, signal) {
  const [problem, place] = [h("div"), h("div")];
  root.append(header("Approval", code(id), h("a", { class: "button", href: href("approvals") }, "All approvals")), problem, place);
  let shown = "";
  /** @param {string} record */
  function show(record) {
    if (record !== shown) fill(place, approvalCard((shown = record), show));
    fill(problem);
  }
  // Polled: each link opens a tab, and their streams would use up the browser's connections.
  for (; !signal.aborted; await sleep(2000)) {
    if (shown && document.hidden) continue;
    await run("approvals.GetApproval", { approval_id: id }, { signal, raw: true }).then(show, (error) => fill(problem, errorBox(error)));
  }
}
