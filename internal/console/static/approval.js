// One approval, as the inbox, a run's timeline and a waiting call show it.
import { run } from "./api.js";
import { indent, member, spellOut } from "./jsontext.js";
import { ask } from "./manage.js";
import { badge, button, bytes, code, errorBox, facts, field, h, href, time } from "./ui.js";

/** @type {Record<string, string>} */
const RISKS = { medium: "info", high: "warn", critical: "bad" };
/** @type {Record<string, [string, string]>} */
const DECISIONS = { pending: ["waiting", "warn"], allow: ["allowed", "ok"], deny: ["denied", "bad"], timeout: ["timed out", ""], error: ["cancelled", ""] };
const MINUTES = { "15 minutes": 15, "1 hour": 60, "8 hours": 480, "1 day": 1440, "7 days": 10080, "30 days": 43200 };

/** @param {{decision: string, withdrawn_by?: string}} approval */
export const decisionBadge = ({ decision, withdrawn_by }) => (withdrawn_by ? badge("withdrawn", "bad") : badge(...(DECISIONS[decision] ?? [decision, ""])));

/** Isolates the strings beyond ASCII, or right-to-left letters would swap a key with its value. @param {string} json */
const inOrder = (json) =>
  json.split(/("[^"\\]*(?:\\.[^"\\]*)*")/).map((part, i) => (i % 2 && /[^ -~]/.test(part) ? h("bdi", { dir: "ltr" }, part) : part));

/**
 * @param {string} record an approval as JSON text
 * @param {(record: string) => void} onDecided
 */
export function approvalCard(record, onDecided) {
  const a = JSON.parse(record);
  const [name, caller, pending] = [spellOut(a.process), spellOut(a.principal), a.decision === "pending"];
  /** @param {object} decision */
  async function decide(decision) {
    onDecided(await run("approvals.Decide", { approval_id: a.approval_id, ...decision }, { raw: true }));
    document.querySelector("main")?.focus({ preventScroll: true }); // the button is gone
  }
  /** @param {string} verb @param {string} text @param {Node} control @param {(values: Record<string, string>) => object} decision */
  const choose = (verb, text, control, decision) => ask(`${verb} ${name}`, verb, (values) => decide(decision(values)), h("p", null, text), control);
  const allowAWhile = () =>
    choose("Allow", `This token of ${caller} may then call it with any arguments.`,
      field("For", h("select", { name: "minutes" }, Object.entries(MINUTES).map(([label, value]) => h("option", { value }, label)))),
      ({ minutes }) => ({ decision: "allow", decision_scope: "timeboxed", ttl_ms: Number(minutes) * 6e4 }));
  /** @param {string} verb */
  const deny = (verb) =>
    button(verb, () => choose(verb, pending ? "The call fails, and its caller is told why." : "Further calls have to ask again.",
      field("Reason", h("input", { name: "reason", maxlength: 1000, autocomplete: "off" }), "Optional"), ({ reason }) => ({ decision: "deny", reason })), "danger");
  const usable = a.decision === "allow" && !a.withdrawn_by && !(a.decision_scope === "once" && a.used_unix_ms) && !(a.expires_unix_ms < Date.now());

  return h("article", { class: `card approval ${RISKS[a.risk] ?? ""}`, "aria-label": name },
    h("div", { class: "row spread" },
      h("h2", null, h("a", { href: href("approvals", a.approval_id) }, name)),
      h("div", { class: "row" }, badge(`${a.risk} risk`, RISKS[a.risk]), decisionBadge(a))),
    facts({
      "Asked by": [`${caller} through ${a.door}, `, time(a.created_unix_ms)],
      Inside: a.inside && code(spellOut(a.inside)),
      Rule: code(a.rule),
      "Times out": pending && new Date(a.expires_unix_ms).toLocaleString(),
      "Decided by": a.decided_by && [`${a.decided_by}, `, time(a.decided_unix_ms)],
      Scope: a.decision === "allow" && [a.decision_scope, usable && a.expires_unix_ms > 0 && [", ends ", time(a.expires_unix_ms)]].flat(),
      "Withdrawn by": a.withdrawn_by,
      Reason: a.reason,
      Used: a.used_unix_ms && time(a.used_unix_ms),
    }),
    a.args_truncated && errorBox(`Not all is shown: the arguments are ${bytes(a.args_bytes)}. Allowing the call runs all of them.`),
    h("pre", { "aria-label": "Arguments" }, inOrder(indent(member(record, "args")))),
    pending && h("div", { class: "row choices" },
      button("Allow once", () => decide({ decision: "allow" }), "primary"),
      button("For the session", () => decide({ decision: "allow", decision_scope: "session" })),
      button("For a time…", allowAWhile),
      deny("Deny")),
    pending && h("small", null, "Once runs exactly these arguments. For the session or a time, this token may call the process with any."),
    usable && h("div", { class: "row" }, deny("Withdraw")));
}
