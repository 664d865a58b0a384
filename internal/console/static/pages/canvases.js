import { run } from "../api.js";
import { aside, destroy, paged } from "../manage.js";
import { badge, code, empty, fill, h, header, href, live, table, time } from "../ui.js";

/** @param {any} canvas */
const state = ({ closed }) => (closed ? badge("closed") : badge("open", "ok"));

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { params: [id], signal }) {
  if (id) return detail(root, { canvas_id: id }, signal);
  fill(root, header("Canvases", "Live pages on which agents and scripts show results and ask for input."),
    paged("canvas.ListCanvases", {}, ({ canvases }) => table({
      Canvas: (c) => [h("a", { href: href("canvases", c.canvas_id) }, c.title || c.canvas_id), aside(c.subject)],
      State: state,
      Kind: (c) => (c.has_bundle ? "bundle" : "components"),
      Version: (c) => c.state_version,
      Updated: (c) => time(c.updated_unix_ms),
    }, /** @type {any[]} */ (canvases), empty("No canvases yet", "A script or an agent makes one with ", code("canvas.CreateCanvas"), ".")), { signal, every: 5000 }));
}

/** @param {HTMLElement} root @param {{canvas_id: string}} which @param {AbortSignal} signal */
function detail(root, which, signal) {
  // Not polled: the frame keeps itself current, and a new one would lose what was typed.
  const view = live(async () => {
    const c = await run("canvas.GetCanvas", which, { signal });
    const title = c.title || c.canvas_id;
    return [
      header(title, [state(c), ` By ${c.subject}, `, time(c.created_unix_ms)],
        h("a", { class: "button", href: c.frame_url, target: "_blank", rel: "noreferrer" }, "Open in a tab"),
        !c.closed && destroy("Close", "this canvas", "It takes no more updates or input.", () => run("canvas.CloseCanvas", which).then(view.refresh), "")),
      // The console frames only its own origin, and may be open under another name than the gateway's public one.
      h("iframe", { class: "screen", title, src: new URL(c.frame_url, location.href).pathname }),
    ];
  }, { signal });
  fill(root, h("a", { href: href("canvases") }, "← Canvases"), view);
}
