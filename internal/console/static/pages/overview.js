import { run } from "../api.js";
import { chart } from "../chart.js";
import { badge, card, code, duration, empty, fill, h, header, href, live, number, table, time, usd } from "../ui.js";

/** @type {Record<string, string>} */
const TONES = { ok: "ok", ready: "ok", starting: "info", warning: "warn", denied: "warn", down: "bad", broken: "bad", error: "bad" };
const state = (/** @type {string} */ word) => badge(word, TONES[word]);

/** @param {string} value @param {string} about */
const figure = (value, about) => h("div", { class: "figure" }, value, " ", h("small", null, about));

/** @param {AbortSignal} signal */
async function traffic(signal) {
  /** @type {{step_ms: number, steps: Record<string, number>[], total: Record<string, number>}} */
  const { step_ms, steps, total } = await run("system.GetTraffic", [], { signal });
  // The last step is not over, and would always look like a drop.
  const rate = (/** @type {string} */ key) => steps.slice(0, -1).map((s) => [s.start_unix_ms, (s[key] * 1000) / step_ms]);
  const latency = (/** @type {string} */ key) => steps.filter((s) => s[key]).map((s) => [s.start_unix_ms, s[key] / 1000]);
  const format = (/** @type {number} */ n) => `${number(n)}/s`;
  const span = [steps[0].start_unix_ms, steps[steps.length - 1].start_unix_ms];
  return h("div", { class: "grid" },
    card("Calls", figure(number(total.calls), "in 10 minutes"), chart([{ name: "Calls", points: rate("calls") }], { format })),
    card("Latency", figure(total.p50_us ? duration(total.p50_us / 1000) : "–", "median"),
      chart([{ name: "p50", points: latency("p50_us") }, { name: "p95", tone: "info", points: latency("p95_us") }], { format: duration, span })),
    card("Errors", figure(number(total.errors), total.errors ? `${number((100 * total.errors) / total.calls)}% of calls` : "in 10 minutes"),
      chart([{ name: "Errors", tone: "bad", points: rate("errors") }], { format })));
}

/** @param {AbortSignal} signal */
async function problems(signal) {
  /** @type {{problems: any[]}} */
  const { problems: rows } = await run("system.ListProblems", [], { signal });
  return rows.length > 0 && card("Problems in the app's files", table({
    Kind: (p) => state(p.severity),
    File: (p) => code([p.file, p.line, p.column].filter(Boolean).join(":")),
    Problem: (p) => p.message,
  }, rows));
}

/** @param {AbortSignal} signal */
async function spend(signal) {
  /** @type {{usage: any[]}} */
  const { usage } = await run("llm.Usage", { group_by: ["connector"], since_unix_ms: Date.now() - 29 * 864e5, limit: 1000 }, { signal });
  if (!usage.length) return empty("No model calls in 30 days", "The tokens and cost of each model under ", code("connectors/"), " show here.");
  const unpriced = usage.some((u) => u.unpriced);
  return [
    figure(usd(usage.reduce((sum, u) => sum + u.cost_usd, 0)), unpriced ? "in 30 days, without requests that have no price" : "in 30 days"),
    table({
      Connector: (u) => code(u.connector),
      Requests: (u) => number(u.requests),
      Tokens: (u) => number(u.input_tokens + u.output_tokens),
      Cost: (u) => (u.unpriced === u.requests ? "no price" : usd(u.cost_usd)),
    }, usage.toSorted((a, b) => b.cost_usd - a.cost_usd)),
  ];
}

/** @param {AbortSignal} signal */
async function upstreams(signal) {
  /** @type {{servers: any[]}} */
  const { servers } = await run("mcp.Status", [], { signal });
  return table({
    Server: (s) => [code(s.id), s.state !== "ready" && s.last_error && h("p", { class: "muted" }, s.last_error)],
    State: (s) => state(s.state),
    Tools: (s) => s.tools,
    Restarts: (s) => s.restarts,
  }, servers, empty("No MCP servers", "Declare one in ", code("mcp.json"), " or under ", code("mcps/"), ", and its health shows here."));
}

/** @param {AbortSignal} signal */
async function recent(signal) {
  /** @type {{records: any[]}} */
  const { records } = await run("audit.List", { recent: true, limit: 12 }, { signal });
  return table({
    Process: (r) => [r.process ? code(r.process) : "–", r.message && h("p", { class: "muted" }, r.message.slice(0, 200))],
    Outcome: (r) => state(r.outcome),
    Caller: (r) => r.subject || "–",
    Door: (r) => r.door,
    Took: (r) => h("time", null, duration(r.duration_us / 1000)),
    When: (r) => time(r.time_unix_ms),
  }, records, empty("No calls yet", "Try one in ", h("a", { href: href("processes") }, "Processes"), "."));
}

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { me, signal }) {
  /** @param {(signal: AbortSignal) => Promise<import("../ui.js").Child>} view @param {number} every */
  const show = (view, every) => live(() => view(signal), { signal, every });
  fill(root,
    header("Overview", `yaogate ${me.version}`),
    show(problems, 3000),
    show(traffic, 2500),
    h("div", { class: "grid" }, card("Model spend", show(spend, 10000)), card("MCP servers", show(upstreams, 5000))),
    card("Recent calls", show(recent, 2500)));
}
