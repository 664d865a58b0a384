// Allows or denies an app, such as an MCP client, that /oauth/authorize sent here.
import { run } from "../api.js";
import { grantForm } from "../grant.js";
import { card, code, errorBox, facts, fill, h } from "../ui.js";

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export async function render(root, { signal }) {
  const url = `${location.origin}/oauth/authorize${location.search}`;
  const show = (/** @type {import("../ui.js").Child[]} */ ...children) => fill(root, card(null, ...children));
  /** @type {any} */
  let app;
  try {
    app = await run("tokens.GetConsent", { url }, { signal });
  } catch (error) {
    return show(h("h1", null, "The app cannot sign in"), errorBox(error), h("p", { class: "muted" }, "Start again from the app."));
  }
  show(
    h("h1", null, "Authorize an app"),
    h("p", null, "Allow this only if you have just asked the app to connect. Its name is its own claim."),
    facts({ "Calls itself": app.client_name ?? app.client_id, "Access goes to": receiver(app.redirect_uri), "For use at": app.servers?.join(", ") ?? "This gateway" }),
    grantForm(app, async (decision) => {
      const answer = await run("tokens.DecideConsent", { url, ...decision });
      // An app's own scheme leaves this page showing.
      show(h("h1", null, decision.allow ? "The app is authorized" : "The app was denied"), h("p", { class: "muted" }, "You can go back to it, and close this page."));
      location.replace(answer.location);
    }));
}

/** The host stands alone, so that a long path cannot pass for it. @param {string} uri */
function receiver(uri) {
  const { protocol, host } = URL.parse(uri) ?? { protocol: "", host: "" };
  const who = protocol === "https:" ? host : protocol === "http:" ? "A program on this computer" : `The app that opens ${protocol} links`;
  return [h("div", null, h("strong", null, who)), code(uri)];
}
