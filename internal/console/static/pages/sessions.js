// The conversations with agents: a list, and each as a chat whose runs are timelines.
import { ApiError, all, run, sleep, stream, watch } from "../api.js";
import { indent, member, parts } from "../jsontext.js";
import { timeline } from "../timeline.js";
import { badge, code, empty, errorBox, fill, form, h, header, href, live, navigate, number, table, time } from "../ui.js";

/** A session that was given no key has a generated one, which tells a person nothing. @param {any} s */
const titleOf = (s) =>
  /^[0-9A-Z]{26}$/.test(s.session_key) ? `Chat of ${new Date(s.created_at_unix_ms).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}` : s.session_key;

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export async function render(root, { params: [id], query, signal }) {
  if (id) return chat(root, id === "new" ? undefined : id, signal);
  let after = query.get("after") ?? undefined;
  const search = h("input", { type: "search", "aria-label": "Search", placeholder: "Search keys and messages", maxlength: 128, value: query.get("q") });
  const list = live(async () => {
    const page = await run("gateway.ListSessions", { query: search.value, include_archived: true, limit: 50, after }, { signal });
    /** @type {any[]} */
    const sessions = page.sessions;
    return [
      table({
        Session: (s) => [h("a", { href: href("sessions", s.session_id) }, titleOf(s)), " ", s.archived_at_unix_ms > 0 && badge("archived")],
        Subject: (s) => s.subject,
        Events: (s) => number(s.last_seq),
        Started: (s) => time(s.created_at_unix_ms),
        "Last active": (s) => time(s.updated_at_unix_ms),
      }, sessions, search.value ? empty("No session matches", "Try other words.") : empty("No sessions yet", "Start a chat here, or call ", code("gateway.RunStream"), ".")),
      page.next_after && h("a", { href: `${href("sessions")}?${new URLSearchParams({ q: search.value, after: page.next_after })}` }, "Older"),
    ];
  }, { signal, every: 10000 });
  search.addEventListener("change", () => ((after = undefined), list.refresh()));
  root.append(header("Sessions", "Conversations with agents, newest first.", h("a", { class: "button primary", href: href("sessions", "new") }, "New chat")), search, list);
}

/**
 * Starts a run and returns its first event. The run goes on without the stream.
 * @param {object} input @param {AbortSignal} signal @returns {Promise<any>}
 */
function startRun(input, signal) {
  const started = new AbortController();
  return new Promise((resolve, reject) => {
    stream("gateway.RunStream", input, (event) => (resolve(event), started.abort()), { signal: AbortSignal.any([signal, started.signal]) }).then(resolve, reject);
  });
}

/** @param {HTMLElement} root @param {string | undefined} id @param {AbortSignal} signal */
async function chat(root, id, signal) {
  const [agents, { default_agent_id: usual }, recent] = await Promise.all([
    all("gateway.ListAgents", "agents", {}, { signal }),
    run("gateway.ListAgents", { limit: 1 }, { signal }),
    id ? run("gateway.ListSessions", { include_archived: true, limit: 1000 }, { signal }) : { sessions: [] },
  ]);
  const session = recent.sessions.find((/** @type {any} */ s) => s.session_id === id);
  const [log, problem] = [h("div", { class: "stack" }), h("div")];
  /** @type {Map<string, ReturnType<typeof timeline>>} */
  const runs = new Map();
  const openRun = () => [...runs.values()].find((r) => r.open);
  let wake = () => {};

  const text = h("textarea", { name: "text", rows: 2, required: true, "aria-label": "Message", placeholder: "Write a message. Enter sends it; Shift+Enter starts a line." });
  const agent = h("select", { name: "agent", "aria-label": "Agent" }, agents.map((a) => h("option", { value: a.agent_id, selected: a.agent_id === usual }, a.name || a.agent_id)));
  let sending = false;
  async function send() {
    const [said, open] = [text.value, openRun()];
    // A run that has given its answer takes no more, and the message then starts the next.
    const taken = open && (await run("gateway.SendInput", { run_id: open.id, text: said }, { signal }).catch((error) => {
      if (error.status !== 412) throw error;
    }));
    const first = taken || (await startRun({ session_id: id, agent_id: agent.value, text: said }, signal));
    if (!id) return navigate(href("sessions", first.session_id));
    if (text.value === said) text.value = "";
    wake();
  }
  const composer = form("Send", () => ((sending = true), send().finally(() => (sending = false))), text);
  composer.className = "card composer";
  composer.lastElementChild?.prepend(agent);
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    if (!sending) composer.requestSubmit();
  });

  root.classList.add("chat");
  root.append(
    header(id ? (session ? titleOf(session) : "Session") : "New chat", id ? [session && `${session.subject} · `, code(id)] : "Each run shows its model steps, tools, approvals and cost.",
      h("a", { class: "button", href: href("sessions") }, "All sessions")),
    log, problem,
    session?.archived_at_unix_ms ? empty("This session is archived", "It takes no more messages.")
      : agents.length ? composer : empty("There is no agent to talk to", "Add a folder under ", code("assistants/"), ", or call ", code("gateway.CreateAgent"), "."));
  if (matchMedia("(pointer: fine)").matches) text.focus();
  if (!id) return;

  // The page follows the conversation for as long as the person has not scrolled up.
  let height = 0;
  const observer = new ResizeObserver(() => {
    const following = scrollY + innerHeight >= height - 80;
    height = document.documentElement.scrollHeight;
    if (following) scrollTo(0, height);
  });
  observer.observe(log);
  signal.addEventListener("abort", () => observer.disconnect());

  /** @param {string} raw */
  function add(raw) {
    const event = JSON.parse(raw);
    if (!event.run_id) {
      log.append(h("details", null, h("summary", { class: "muted" }, `Added by a caller: ${event.kind}`), h("pre", null, indent(member(raw, "payload")))));
      return event.seq;
    }
    const known = runs.get(event.run_id), line = known ?? timeline(event.run_id, event.created_at_unix_ms);
    line.add(raw);
    if (!known) {
      runs.set(line.id, line);
      log.append(line.element);
      if ([...agent.options].some((option) => option.value === line.agent)) agent.value = line.agent;
    }
    return event.seq;
  }
  /** @param {ReturnType<typeof timeline>} line */
  const follow = (line) => watch("gateway.WatchRun", () => (fill(problem), { run_id: line.id, after_seq: line.seq }), line.add, {
    signal, raw: true, onRetry: (error) => fill(problem, errorBox(error)),
  });
  // The journal is read to its end, then the open run is followed; both go on from a seq.
  for (let seq = 0; !signal.aborted; ) {
    try {
      const page = await run("gateway.ListEvents", { session_id: id, after_seq: seq, limit: 1000 }, { signal, raw: true });
      fill(problem);
      for (const raw of parts(member(page, "events"))) seq = add(raw);
      if (JSON.parse(page).next_after) continue;
      const open = openRun();
      if (open) await follow(open);
      if (open && !open.open) continue;
    } catch (error) {
      fill(problem, errorBox(error));
      if (error instanceof ApiError && error.status === 404) return composer.remove();
    }
    do await new Promise((resolve) => ((wake = () => resolve(null)), sleep(2000).then(resolve)));
    while (document.hidden && !signal.aborted);
  }
}
