// Every process that the person may call: search, reference, and a form that runs it.
import { all, run, sleep, stream } from "../api.js";
import { approvalCard } from "../approval.js";
import { indent, member, parts } from "../jsontext.js";
import { argumentsForm, reference } from "../schema.js";
import { badge, button, card, duration, empty, errorBox, fill, form, h, header, href, number, table } from "../ui.js";

const MAX_ROWS = 300;
const MAX_CHUNKS = 500;
const MAX_CHARACTERS = 200_000;

/** @param {any} p */
const traits = (p) => [p.read_only && badge("read-only", "ok"), p.streams && badge("streams", "info")];

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export async function render(root, context) {
  const { params: [name], query, signal } = context;
  const processes = await all("system.ListProcesses", "processes", { pattern: name }, { signal });
  if (name) return showOne(root, processes.find((p) => p.name === name) ?? processes[0], context);

  const found = h("div", { class: "stack" });
  const search = h("input", { type: "search", "aria-label": "Search", placeholder: "Search by name or description", value: query.get("q"), oninput: show });
  search.addEventListener("change", () => history.replaceState(null, "", `?${new URLSearchParams({ q: search.value })}`));
  function show() {
    const words = search.value.toLowerCase().split(/\s+/);
    /** @param {string} text */
    const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
    const rows = processes.filter((p) => matches(`${p.name} ${p.tool ?? ""} ${p.description}`)).toSorted((a, b) => Number(matches(b.name)) - Number(matches(a.name)));
    fill(found,
      table({
        Name: (p) => h("a", { class: "mono", href: href("processes", p.name) }, p.name),
        Description: (p) => [p.description.split(/\n|(?<=\.) (?=[A-Z])/, 1)[0], " ", ...traits(p)],
      }, rows.slice(0, MAX_ROWS), empty("No process matches", "Try fewer words, or the name of a family, such as vault.")),
      rows.length > MAX_ROWS && h("p", { class: "muted" }, `${number(rows.length - MAX_ROWS)} more match. Add a word to narrow the search.`));
  }
  show();
  root.classList.add("processes");
  root.append(header("Processes", `The ${number(processes.length)} that you may call.`), search, found);
  if (matchMedia("(pointer: fine)").matches) search.focus();
}

/** @param {string} json */
const output = (json) =>
  json.length > MAX_CHARACTERS ? `${json.slice(0, MAX_CHARACTERS)}\n… and ${number(json.length - MAX_CHARACTERS)} more characters: yaogate run prints all.` : indent(json);

/** @param {HTMLElement} root @param {any} p @param {import("../ui.js").PageContext} context */
function showOne(root, p, { params: [name], me, signal: page }) {
  const back = h("a", { class: "button", href: href("processes") }, "All processes");
  if (!p) return fill(root, header("Processes", null, back), empty(`There is no process ${name}`, "It may have failed to load: the overview lists such errors."));
  const result = h("section", { class: "card", id: "result" }, h("h2", null, "Result"), empty("Not run yet", "It runs for real, with your rights."));
  const args = argumentsForm(p);

  /** @param {string} body */
  async function call(body) {
    const stop = new AbortController(), signal = AbortSignal.any([page, stop.signal]), started = Date.now();
    const status = h("div", { class: "row", role: "status" }, badge("running", "info"), button("Stop", () => stop.abort(), "small"));
    const [waiting, lines, count] = [h("div"), h("div"), h("small", { hidden: true })];
    const log = h("pre", { class: "chunks", tabindex: 0, hidden: true }, lines);
    fill(result, h("div", { class: "row spread" }, h("h2", null, "Result"), status), waiting, count, log);
    result.scrollIntoView({ block: "nearest" });
    let chunks = 0;
    /** @param {string} chunk */
    function add(chunk) {
      log.hidden = count.hidden = false;
      lines.append(h("div", null, chunk.slice(0, MAX_CHARACTERS / 10), chunk.length > MAX_CHARACTERS / 10 && "…"));
      if (++chunks > MAX_CHUNKS) lines.firstChild?.remove();
      count.textContent = `${chunks > MAX_CHUNKS ? `The last ${MAX_CHUNKS} of ` : ""}${number(chunks)} ${chunks === 1 ? "chunk" : "chunks"}`;
    }
    void offerApproval(waiting, p.name, me.token_id, signal);
    let outcome = badge("done", "ok");
    try {
      const options = { signal, raw: true };
      result.append(h("pre", { tabindex: 0 }, output(await (p.streams ? stream(p.name, body, add, options) : run(p.name, body, options)))));
    } catch (error) {
      outcome = signal.aborted ? badge("stopped") : badge("failed", "bad");
      if (!signal.aborted) result.append(errorBox(error));
    }
    stop.abort();
    waiting.remove();
    fill(status, outcome, h("small", null, duration(Date.now() - started)));
  }

  root.append(
    header(p.name, h("span", { class: "prose" }, p.description), traits(p), back),
    h("div", { class: "halves" }, card("Run", form("Run", () => call(args.read()), args.element)), result),
    card("Input", reference(p.input_schema)), card("Output", reference(p.output_schema)));
}

/**
 * Shows the approval that a call waits for, so that it can be decided without leaving the call.
 * @param {HTMLElement} place @param {string} name @param {string} tokenID @param {AbortSignal} signal
 */
async function offerApproval(place, name, tokenID, signal) {
  let shown;
  // A call asks once for itself. An older approval of its name was left by an earlier call.
  let own = "";
  for (await sleep(300); !signal.aborted; await sleep(1500)) {
    const page = await run("approvals.ListApprovals", { decision: "pending" }, { signal, raw: true }).catch(() => "{}");
    const record = parts(member(page, "approvals")).find((text) => {
      const a = JSON.parse(text);
      return a.token_id === tokenID && (a.inside || (a.process === name && a.approval_id >= own && (own = a.approval_id)));
    });
    if (record !== shown) fill(place, (shown = record) && approvalCard(record, () => fill(place)));
  }
}
