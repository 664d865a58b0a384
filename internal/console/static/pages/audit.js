import { stream } from "../api.js";
import { aside, input, paged, select } from "../manage.js";
import { badge, button, code, dialog, duration, empty, facts, field, fill, h, header, href, navigate, table, time } from "../ui.js";

/** @type {Record<string, string>} */
const TONES = { ok: "ok", denied: "warn", error: "bad" };
const OUTCOMES = [["", "Any"], ["ok", "OK"], ["denied", "Denied"], ["error", "Error"]];
const HOURS = [["", "Any time"], ["1", "Last hour"], ["24", "Last day"], ["168", "Last week"], ["720", "Last 30 days"]];

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { query, signal }) {
  const [subject, process, outcome, hours] = ["subject", "process", "outcome", "hours"].map((key) => query.get(key)?.trim() || undefined);
  const filter = { subject, process, outcome, since_unix_ms: hours && Math.round(Date.now() - Number(hours) * 36e5) };
  const filters = h("form", { class: "filters", role: "search", onsubmit: apply },
    field("Process", input("process", { value: process, placeholder: "vault.*" })),
    field("Subject", input("subject", { value: subject, placeholder: "Anyone" })),
    field("Outcome", select("outcome", OUTCOMES, outcome)),
    field("When", select("hours", HOURS, hours)),
    h("button", null, "Search"));

  /** @param {Event} event */
  function apply(event) {
    event.preventDefault();
    const chosen = /** @type {string[][]} */ ([...new FormData(filters)]).filter(([, value]) => value);
    navigate(`${href("audit")}?${new URLSearchParams(chosen)}`);
  }

  const list = paged("audit.List", filter, ({ records }) => table({
    Time: (r) => time(r.time_unix_ms),
    Process: (r) => [code(r.process), aside(r.left_out && `${r.left_out} calls were counted and not written`)],
    Subject: (r) => r.subject || "–",
    Door: (r) => r.door,
    Outcome: (r) => outcomeBadge(r),
    Took: (r) => duration(r.duration_us / 1000),
    "": (r) => button("Details", () => describe(r), "small"),
  }, /** @type {any[]} */ (records), empty("No records match", "Widen the search. Plain script calls are written only with ", code('"audit": "all"'), " in app.yao.")), { signal });

  fill(root, header("Audit", "Who called what, and how it ended. Arguments and results are never recorded.",
    button("Export", () => save(filter, signal))), filters, list);
}

/** @param {any} r a record */
const describe = (r) =>
  dialog(r.process, facts({
    Time: new Date(r.time_unix_ms).toLocaleString(),
    Subject: r.subject || "not identified",
    Token: r.token_id && code(r.token_id),
    Door: r.door,
    Outcome: outcomeBadge(r),
    Error: r.message,
    Took: duration(r.duration_us / 1000),
    Authority: r.app && "the app's",
    "Called by": r.parent_process && code(r.parent_process),
    "Job started by": r.origin_process && code(r.origin_process),
    Approval: r.approval_id && h("a", { href: href("approvals", r.approval_id) }, r.approval_id),
    Call: r.call_id && code(r.call_id),
    Touched: r.notes?.map((/** @type {any} */ note) => h("div", null, `${note.kind} `, code(note.text))),
  }));

/** @param {object} filter @param {AbortSignal} signal */
async function save(filter, signal) {
  /** @type {Blob[]} */
  const parts = [];
  const { count, hash } = await stream("audit.Export", filter, (chunk) => parts.push(new Blob([chunk.text])), { signal });
  const url = URL.createObjectURL(new Blob(parts, { type: "application/x-ndjson" }));
  const box = dialog("The export is ready",
    h("p", null, `Records: ${count}. Keep this command apart from the file, to show later that nothing in it has changed.`),
    h("pre", null, `yaogate verify --hash ${hash} audit.ndjson`),
    h("div", { class: "row" }, h("a", { class: "button primary", href: url, download: "audit.ndjson" }, "Download")));
  box.addEventListener("close", () => URL.revokeObjectURL(url));
}

/** A caller that left is no fault. @param {any} r */
const outcomeBadge = (r) => badge(r.code ?? r.outcome, r.code === "Canceled" ? "" : TONES[r.outcome]);
