// The live inbox, the past decisions, and the page that a console_url leads to.
import { all, run, sleep, watch } from "../api.js";
import { approvalCard, decisionBadge } from "../approval.js";
import { spellOut } from "../jsontext.js";
import { paged } from "../manage.js";
import { code, empty, errorBox, fill, h, header, href, table, time } from "../ui.js";

/** How long the inbox ignores the pointer after a card has left it. */
const SETTLE_MS = 600;

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export async function render(root, { params: [id], signal }) {
  if (id) return showOne(root, id, signal);
  const past = paged("approvals.ListApprovals", {}, history, { signal, every: 10000 });
  const [problem, inbox] = [h("div"), h("div", { class: "stack", id: "inbox" })];
  const nothing = empty("Nothing is waiting", "Calls that match a rule under ", code("approvals"), " in app.yao appear here as they are made.");
  nothing.hidden = true;
  root.append(header("Approvals", "Calls that wait for a person, oldest first."), problem, inbox, nothing, h("h2", null, "History"), past);

  /** @type {Map<string, HTMLElement>} */
  const cards = new Map();
  /** The cards that the current stream has not named. @type {Set<string>} */
  let unsure = new Set();
  let settling = 0;
  /** @param {string} approvalID */
  function remove(approvalID) {
    const card = cards.get(approvalID);
    if (!card) return;
    cards.delete(approvalID);
    unsure.delete(approvalID);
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
    unsure.delete(a.approval_id);
    if (!cards.has(a.approval_id)) cards.set(a.approval_id, inbox.appendChild(approvalCard(record, update)));
    nothing.hidden = true;
  }
  // A new stream names only what is pending, not what was decided while there was none.
  // The list may be older than the stream, so it is read until each card is accounted for.
  async function catchUp() {
    for (const mine = (unsure = new Set(cards.keys())); mine === unsure && !signal.aborted; await sleep(1000)) {
      const pending = await all("approvals.ListApprovals", "approvals", { decision: "pending" }, { signal }).catch(() => {});
      if (!pending || mine !== unsure) continue;
      for (const known of mine) if (!pending.some((a) => a.approval_id === known)) remove(known);
      nothing.hidden = cards.size > 0;
      fill(problem);
      if (!mine.size) return;
    }
  }
  await watch("approvals.Watch", () => (void catchUp(), []), update, {
    signal, raw: true, onRetry: (error) => fill(problem, errorBox(`Reconnecting. ${error.message}`)),
  }).catch((error) => {
    unsure = new Set();
    nothing.remove(); // without the stream, that is not known
    fill(problem, errorBox(error));
  });
}

/** @param {{approvals: any[]}} page */
const history = ({ approvals }) =>
  table({
    Process: (a) => h("a", { class: "mono", href: href("approvals", a.approval_id) }, spellOut(a.process)),
    "Asked by": (a) => spellOut(a.principal),
    Decision: (a) => decisionBadge(a),
    "Decided by": (a) => a.withdrawn_by ?? a.decided_by,
    Asked: (a) => time(a.created_unix_ms),
  }, approvals.filter((a) => a.decision !== "pending"), empty("No decisions here yet", "They are kept for 90 days."));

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
