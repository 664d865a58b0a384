import { run } from "../api.js";
import { aside, destroy, paged } from "../manage.js";
import { badge, button, code, empty, fill, h, header, href, table, time } from "../ui.js";

/** @type {Record<string, string>} */
const TONES = { ok: "ok", static: "ok", expiring: "warn", expired: "bad", missing: "bad" };

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { signal }) {
  const list = paged("auth.GetHealth", {}, ({ profiles }) => table({
    Profile: (p) => [p.profile_id, aside(p.scope)],
    Health: (p) => [badge(p.state === "static" ? "API key" : p.state, TONES[p.state]), aside(p.error)],
    Expires: (p) => time(p.expires_unix_ms),
    Refreshes: (p) => [p.refreshes, " ", p.refresh_failures > 0 && badge(`${p.refresh_failures} failed`, "warn"), aside(p.retry_unix_ms && ["next try ", time(p.retry_unix_ms)])],
    "": (p) => destroy("Delete", p.profile_id, "Calls that use this profile fail or fall back on one of a wider scope. Its secrets stay in the vault.",
      () => run("auth.DeleteProfile", { scope: p.scope, profile_id: p.profile_id }).then(list.refresh)),
  }, /** @type {any[]} */ (profiles), empty("No credential profiles yet", "A profile names an API key or an OAuth client in the vault. Make one with ", code("auth.SetProfile"), ".")), { signal });

  fill(root, header("Credentials", "Whether each provider's key or OAuth token is usable.",
    button("Refresh", list.refresh), h("a", { class: "button primary", href: href("processes", "auth.SetProfile") }, "New profile")), list);
}
