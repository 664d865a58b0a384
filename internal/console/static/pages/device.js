// Allows or denies a device that is signing in, as `yaogate login` does.
import { run } from "../api.js";
import { grantForm } from "../grant.js";
import { card, code, errorBox, facts, field, fill, form, h, href, navigate, time } from "../ui.js";

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export async function render(root, { query, signal }) {
  const typed = query.get("user_code");
  if (!typed) return fill(root, askCode());
  try {
    fill(root, question(root, await run("tokens.GetDevice", { user_code: typed }, { signal })));
  } catch (error) {
    fill(root, askCode(typed, error));
  }
}

/** @param {string} [value] @param {unknown} [problem] */
const askCode = (value = "", problem) =>
  card(null,
    h("h1", null, "Sign in a device"),
    problem ? errorBox(problem) : null,
    form("Continue", (values) => navigate(`${href("device")}?${new URLSearchParams(values)}`),
      field("The code that the device shows", h("input", { name: "user_code", value, required: true, autocomplete: "off", autocapitalize: "characters", spellcheck: "false" }))));

/** @param {HTMLElement} root @param {any} device */
const question = (root, device) =>
  card(null,
    h("h1", null, "Sign in a device"),
    h("p", null, "Allow this only if you know who started it, and their device shows this code."),
    h("p", { class: "user-code mono" }, device.user_code),
    facts({ "Calls itself": device.client_name ?? device.client_id, From: device.address, Expires: time(device.expires_unix_ms) }),
    grantForm(device, async (decision) => {
      const { subject } = await run("tokens.DecideDevice", { user_code: device.user_code, ...decision });
      fill(root, card(null,
        h("h1", null, decision.allow ? "The device is signed in" : "The sign-in was denied"),
        decision.allow
          ? h("p", null, "It acts as ", code(subject), " until you revoke it under ", h("a", { href: href("tokens") }, "Tokens"), ".")
          : h("p", null, "The device was given nothing."),
        h("p", { class: "muted" }, "You can close this page.")));
    }));
