// One run of an agent, drawn from its journal events as they come.
import { run } from "./api.js";
import { approvalCard, decisionBadge } from "./approval.js";
import { indent, member, spellOut } from "./jsontext.js";
import { markdown } from "./markdown.js";
import { badge, button, code, duration, errorBox, fill, h, href, number, time, usd } from "./ui.js";

/** @type {Record<string, string>} */
const ENDINGS = { succeeded: "ok", failed: "bad", cancelled: "" };

/** @param {any} usage */
const spent = (usage) => `${usage.estimated ? "about " : ""}${number(usage.total_tokens)} tokens${usage.usd ? ` · ${usd(usage.usd)}` : ""}`;

/** @param {any} content an OpenAI message's */
const textOf = (content) => (Array.isArray(content) ? content.map((part) => part?.text ?? `[${part?.type}]`).join("\n") : String(content ?? ""));

/** @param {string} id @param {number} created */
export function timeline(id, created) {
  const [title, state, totals, steps] = [h("h2"), h("span", { role: "status" }), h("small"), h("ol", { class: "timeline" })];
  const stop = button("Stop", () => run("gateway.AbortRun", { run_id: id, reason: "stopped in the console" }), "small");
  const element = h("section", { class: "card run" },
    h("div", { class: "row spread" }, h("div", { class: "row" }, title, state, h("small", null, time(created))), h("div", { class: "row" }, totals, stop)), steps);
  const self = { id, element, add, agent: "", open: true, seq: 0 };
  const used = { total_tokens: 0, usd: 0, estimated: false };
  /** @type {Map<string, {status: HTMLElement, body: HTMLElement, at: number}>} */
  const tools = new Map();
  /** @type {Map<string, {status: HTMLElement, body: HTMLElement}>} */
  const waits = new Map();
  /** The model step that is being written. @type {ReturnType<typeof modelStep> | undefined} */
  let draft;
  let stepBegan = created;

  /** @param {string} kind @param {import("./ui.js").Child[]} children */
  const step = (kind, ...children) => steps.appendChild(h("li", { class: kind }, ...children));
  function modelStep() {
    const [note, thought, text] = [h("small"), h("p", { class: "prose muted" }), h("div", { class: "prose" })];
    const reasoning = h("details", { hidden: true }, h("summary", { class: "muted" }, "Reasoning"), thought);
    return { note, thought, reasoning, text, item: step("model", h("div", { class: "row" }, h("strong", null, "Model"), note), reasoning, text) };
  }

  /** @param {any} p @param {number} at */
  function status(p, at) {
    if (p.status === "queued") {
      title.textContent = self.agent = p.agent_id;
      fill(state, badge("queued"));
    } else if (p.status === "running" || p.status === "resumed") {
      if (!waits.size) fill(state, badge("running", "info"));
      stepBegan = at;
      draft?.item.remove(); // after a restart the model answers afresh
      draft = undefined;
      if (p.status === "resumed") step("note", h("small", null, "Resumed after a restart"));
    } else if (p.status === "input") {
      step("note", h("small", null, `For the next step: ${textOf(p.message?.content)}`));
    } else if (Object.hasOwn(ENDINGS, p.status)) {
      self.open = false;
      stop.remove();
      fill(state, badge(p.status, ENDINGS[p.status]));
      totals.textContent = `${duration(at - created)} · ${spent(p.outcome?.usage ?? used)}`;
      for (const left of [...tools.values(), ...waits.values()]) fill(left.status, badge("unfinished"));
      for (const wait of waits.values()) fill(wait.body);
      waits.clear();
      if (p.error) step("bad", errorBox(p.error.message));
    }
  }

  /** @param {any} p @param {number} at */
  function message({ message: { role, content }, usage }, at) {
    if (role !== "assistant") return step("user", h("strong", null, role === "user" ? "User" : String(role)), h("p", { class: "prose" }, textOf(content)));
    const { note, text } = draft ?? modelStep();
    draft = undefined;
    text.className = "stack";
    fill(text, content && markdown(textOf(content)));
    if (!usage) return;
    note.textContent = `${duration(at - stepBegan)} · ${spent(usage)}`;
    stepBegan = at;
    used.total_tokens += usage.total_tokens;
    used.usd += usage.usd ?? 0;
    used.estimated ||= usage.estimated;
    totals.textContent = spent(used);
  }

  /** @param {any} p */
  function askApproval(p) {
    if (waits.has(p.approval_id)) return;
    const wait = { status: h("span", { class: "row" }, decisionBadge({ decision: "pending" })), body: h("div") };
    waits.set(p.approval_id, wait);
    fill(state, badge("waiting for approval", "warn"));
    step("warn", h("div", { class: "row" }, h("strong", null, "Approval"), h("a", { class: "mono", href: href("approvals", p.approval_id) }, spellOut(p.process)), wait.status), wait.body);
    // When a past run is replayed its decision follows at once, and there is nothing to fetch.
    queueMicrotask(async () => {
      if (!waits.has(p.approval_id)) return;
      const card = await run("approvals.GetApproval", { approval_id: p.approval_id }, { raw: true }).then((record) => approvalCard(record, () => fill(wait.body)), errorBox);
      if (waits.has(p.approval_id)) fill(wait.body, card);
    });
  }

  /** Takes an event as JSON text, and ignores one that it has had. @param {string} text */
  function add(text) {
    const { seq, kind, payload: p, created_at_unix_ms: at } = JSON.parse(text);
    if (seq <= self.seq) return;
    self.seq = seq;
    switch (kind) {
      case "status":
        return status(p, at);
      case "message":
        return message(p, at);
      case "model_token":
        draft ??= modelStep();
        if (p.reasoning) draft.reasoning.hidden = false;
        return (p.reasoning ? draft.thought : draft.text).append(p.text);
      case "tool_proposal": {
        const args = h("pre", { tabindex: 0 }, indent(member(member(text, "payload"), "arguments")));
        const tool = { status: h("span", null, badge("running", "info")), body: h("div", { class: "stack" }, args), at };
        tools.set(p.tool_call_id, tool);
        return step("info", h("details", null, h("summary", null, h("strong", null, "Tool"), " ", code(spellOut(p.process ?? p.tool)), " ", tool.status), tool.body));
      }
      case "tool_result": {
        const tool = tools.get(p.tool_call_id);
        tools.delete(p.tool_call_id);
        stepBegan = at;
        tool?.body.append(h("small", null, p.cut ? "Result, as cut for the model" : "Result"), h("pre", { tabindex: 0 }, p.content));
        return tool && fill(tool.status, badge(p.status, p.status === "ok" ? "ok" : "bad"), " ", h("small", null, duration(at - tool.at)));
      }
      case "tool_approval_request":
        return askApproval(p);
      case "tool_decision": {
        const wait = waits.get(p.approval_id);
        waits.delete(p.approval_id);
        if (!waits.size) fill(state, badge("running", "info"));
        wait?.body.remove();
        return wait && fill(wait.status, decisionBadge(p), h("small", null, p.decided_by && `by ${p.decided_by}`, p.reason && `: ${p.reason}`));
      }
      case "a2ui_update":
        return step("note", h("small", null, "Updated ", h("a", { href: p.canvas_id ? href("canvases", p.canvas_id) : href("canvases") }, "a canvas")));
    }
  }
  return self;
}
