import { run } from "../api.js";
import { aside, ask, destroy, input, lines, paged, select, words } from "../manage.js";
import { badge, button, code, dialog, empty, field, fill, h, header, href, number, table, time, toast, usd } from "../ui.js";

const LIFETIMES = [["3600", "In an hour"], ["86400", "In a day"], ["2592000", "In 30 days"], ["31536000", "In a year"], ["", "Never"]];

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { query, me, signal }) {
  const ended = query.has("ended");
  const list = paged("tokens.List", { include_ended: ended }, ({ tokens }) => table({
    Subject: (t) => [t.subject, " ", t.token_id === me.token_id && badge("this console", "info"), aside(code(t.token_id))],
    Scopes: (t) => lines(t.scopes),
    Limits: (t) => limits(t).join(", ") || "–",
    Created: (t) => time(t.created_unix_ms),
    Expires: (t) => (t.ended_unix_ms ? badge(t.end_reason ?? "ended") : t.expires_unix_ms ? time(t.expires_unix_ms) : "never"),
    "": (t) => !t.ended_unix_ms && destroy("Revoke", `this token of ${t.subject}`,
      "It stops working at once, with its calls in flight and every token made from it. If this console's is among them, you are signed out.",
      () => run("tokens.Revoke", { token_id: t.token_id }).then(list.refresh)),
  }, /** @type {any[]} */ (tokens), empty("No tokens here")), { signal });

  fill(root, header("Tokens", "Who may call the gateway, and what they may call.",
    h("a", { class: "button", href: href("tokens") + (ended ? "" : "?ended") }, ended ? "Hide ended" : "Show ended"),
    button("New token", () => create(me.scopes.includes("admin"), list.refresh), "primary")), list);
}

/** @param {any} token */
const limits = ({ calls_per_minute: rate, budget }) =>
  [rate && `${number(rate)} calls/min`, budget?.usd && usd(budget.usd), budget?.tokens && `${number(budget.tokens)} model tokens`].filter(Boolean);

/** @param {boolean} admin @param {() => Promise<void>} refresh */
function create(admin, refresh) {
  ask("New token", "Create", async (values) => {
    const made = await run("tokens.Create", {
      subject: values.subject?.trim(),
      scopes: words(values.scopes),
      ttl_seconds: Number(values.ttl) || undefined,
      calls_per_minute: Number(values.rate) || undefined,
      budget: values.usd ? { usd: Number(values.usd) } : undefined,
    });
    await refresh();
    reveal(made.token);
  },
  // Without a subject, the token would be a child of the console's and end with it.
  admin
    ? field("Subject", input("subject", { required: true, pattern: ".*\\S.*", placeholder: "ci" }), "Who it stands for, in the audit trail and as an owner.")
    : h("p", { class: "muted" }, "It has your subject, and ends when you sign out."),
  field("Scopes", input("scopes", { required: true, placeholder: "grpc:run process:browser.*" }),
    "With spaces between: grpc:run, grpc:stream, grpc:mcp, grpc:llm, grpc:agent, grpc:shell, process:<pattern> or admin."),
  field("Expires", select("ttl", LIFETIMES, "2592000")),
  h("div", { class: "grid" },
    field("Calls per minute", input("rate", { type: "number", min: 1, placeholder: "No limit" })),
    field("Model budget in dollars", input("usd", { type: "number", min: 0.01, step: "any", placeholder: "No limit" }))));
}

/** @param {string} token */
function reveal(token) {
  const shown = input("token", { class: "mono", readonly: true, value: token, "aria-label": "The token", onfocus: () => shown.select() });
  const copy = () => navigator.clipboard.writeText(token).then(() => toast("Copied.", "ok"));
  const box = dialog("Copy your token", h("p", null, "It is shown only this once."), shown,
    h("div", { class: "row" }, isSecureContext && button("Copy", copy, "primary"), button("Done", () => box.close())));
}
