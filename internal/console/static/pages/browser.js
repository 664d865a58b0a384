import { all, run } from "../api.js";
import { aside, destroy, paged } from "../manage.js";
import { badge, button, card, code, empty, errorBox, facts, fill, h, header, href, live, navigate, table, time } from "../ui.js";

const every = 5000;

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { params: [id], signal }) {
  if (id) return detail(root, id, signal);
  const problem = h("div");
  run("browser.Health", [], { signal }).then((health) => fill(problem, health.problem && errorBox(health.problem)), () => {});
  fill(root, header("Browser", "The browser sessions that agents drive. Open one to see its page."), problem,
    paged("browser.ListSessions", {}, ({ sessions }) => table({
      Session: (s) => [h("a", { class: "mono", href: href("browser", s.session_id) }, s.session_id), " ", s.default && badge("default"), aside(s.subject)],
      Tabs: (s) => s.tabs,
      Actions: (s) => s.actions,
      "Last used": (s) => time(s.used_unix_ms),
      Created: (s) => time(s.created_unix_ms),
    }, /** @type {any[]} */ (sessions), empty("No browser sessions", "One starts with the first ", code("browser.Navigate"), ", or with ", code("browser.CreateSession"), ".")), { signal, every }));
}

/** @param {HTMLElement} root @param {string} id @param {AbortSignal} signal */
function detail(root, id, signal) {
  const which = { session_id: id };
  // Any call on a session keeps it from idling out. So only the list is polled,
  // and a new picture is taken when that shows a new action or tab.
  /** @type {{of: string, parts: Node[]} | undefined} */
  let seen;
  const view = live(async () => {
    const s = (await all("browser.ListSessions", "sessions", {}, { signal })).find((session) => session.session_id === id);
    if (!s) return empty("This session has ended", "It was closed, or was idle for too long.");
    const of = `${s.actions} ${s.tabs}`;
    if (seen?.of !== of) seen = { of, parts: await look(which, signal) };
    return [
      header(id, "The picture is taken anew after each action.",
        button("Refresh", () => ((seen = undefined), view.refresh())),
        destroy("Close", "this session", "Its tabs close, and whoever drives it gets an error.", () => run("browser.CloseSession", which).then(() => navigate(href("browser"))), "")),
      ...seen.parts,
      card(null, facts({
        Owner: s.subject,
        Actions: `${s.actions} of ${s.effective_budget.max_actions_per_session}`,
        Hosts: s.allowed_domains?.join(", ") ?? "any",
        "Private addresses": s.allow_private_targets && "allowed",
        Downloads: s.allow_downloads && "allowed",
        Profile: s.profile_id,
        Created: time(s.created_unix_ms),
      })),
    ];
  }, { signal, every });
  fill(root, h("a", { href: href("browser") }, "← Browser"), view);
}

/** The picture of the active tab, and the list of tabs. @param {object} which @param {AbortSignal} signal */
async function look(which, signal) {
  const picture = await run("browser.Screenshot", which, { signal }).then(
    (shot) => h("img", { class: "screen", alt: "The active tab", src: `data:${shot.mime_type};base64,${shot.image_base64}` }), errorBox);
  const { tabs } = await run("browser.ListTabs", which, { signal });
  return [picture, table({
    Tab: (t) => [t.title || "Untitled", " ", t.active && badge("active", "info"), aside(t.dialog && `${t.dialog.type}: ${t.dialog.message}`)],
    Address: (t) => code(t.url),
  }, /** @type {any[]} */ (tabs))];
}
