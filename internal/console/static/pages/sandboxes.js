import { run } from "../api.js";
import { chart } from "../chart.js";
import { aside, destroy, paged } from "../manage.js";
import { badge, bytes, card, code, empty, facts, fill, h, header, href, live, navigate, number, table, time } from "../ui.js";

/** @type {Record<string, string>} */
const TONES = { running: "ok", stopping: "warn", lost: "bad" };
// The default time between heartbeats.
const every = 10000;

/** @param {number} n */
const percent = (n) => `${number(n)}%`;

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { params: [id], query, signal }) {
  if (id) return detail(root, { sandbox_id: id, subject: query.get("subject") ?? undefined }, signal);
  fill(root, header("Sandboxes", "Isolated places where agents run commands. Open one for its CPU and memory over time."),
    paged("sandbox.List", {}, ({ sandboxes }) => table({
      Sandbox: (s) => [h("a", { class: "mono", href: `${href("sandboxes", s.sandbox_id)}?${new URLSearchParams({ subject: s.subject })}` }, s.sandbox_id), aside(s.subject)],
      State: (s) => [badge(s.state, TONES[s.state]), aside(s.reason)],
      CPU: (s) => (s.state === "running" ? percent(s.cpu_percent) : "–"),
      Memory: (s) => (s.state === "running" ? bytes(s.mem_bytes) : "–"),
      "Last beat": (s) => time(s.last_beat_unix_ms),
      Created: (s) => time(s.created_unix_ms),
    }, /** @type {any[]} */ (sandboxes), empty("No sandboxes", "Start one with ", code("sandbox.Create"), ", or announce a container with ", code("sandbox.Register"), ".")), { signal, every }));
}

/** @param {HTMLElement} root @param {{sandbox_id: string, subject?: string}} which @param {AbortSignal} signal */
function detail(root, which, signal) {
  const view = live(async () => {
    const s = await run("sandbox.Get", which, { signal });
    /** @param {string} name @param {(beat: any) => number} value @param {(n: number) => string} format @param {string} [tone] */
    const plot = (name, value, format, tone) =>
      card(name, h("div", { class: "figure" }, format(value(s))),
        chart([{ name, tone, points: (s.history ?? []).map((/** @type {any} */ beat) => [beat.at_unix_ms, value(beat)]) }], { format }));
    return [
      header(s.sandbox_id, [badge(s.state, TONES[s.state]), " ", s.reason],
        s.state === "running" && destroy("Stop", "this sandbox", "Its commands, calls and token end.", () => run("sandbox.Stop", which).then(view.refresh), ""),
        destroy("Remove", "this sandbox", "It is stopped, and its workspace is deleted.", () => run("sandbox.Remove", which).then(() => navigate(href("sandboxes"))), "")),
      h("div", { class: "grid" },
        plot("CPU", (beat) => beat.cpu_percent, percent),
        // In MiB, so that the top of the axis is round.
        plot("Memory", (beat) => beat.mem_bytes / 2 ** 20, (n) => `${number(n)} MiB`, "info")),
      card(null, facts({
        Owner: s.subject,
        Kind: s.local ? "run by the gateway" : s.adopted ? "known only from its beats" : "registered",
        Lifecycle: s.lifecycle,
        Processes: `${s.running_procs}${s.limits?.processes ? ` of ${s.limits.processes}` : ""}`,
        "Memory limit": s.limits?.memory_bytes && bytes(s.limits.memory_bytes),
        "Idle timeout": s.idle_timeout,
        "Longest life": s.max_lifetime,
        Created: time(s.created_unix_ms),
        "Last beat": time(s.last_beat_unix_ms),
        Ended: s.ended_unix_ms && time(s.ended_unix_ms),
      })),
    ];
  }, { signal, every });
  fill(root, h("a", { href: href("sandboxes") }, "← Sandboxes"), view);
}
