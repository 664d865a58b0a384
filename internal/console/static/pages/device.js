// Allows or denies a device that is signing in, as `yaogate login` does.
import { run } from "../api.js";
import { badge, button, card, code, errorBox, facts, field, fill, form, h, href, navigate, time } from "../ui.js";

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
function question(root, device) {
  /** @type {HTMLInputElement[]} */
  const boxes = device.scopes.map((/** @type {string} */ value) => h("input", { type: "checkbox", value, checked: !risky(value) }));
  /** @param {boolean} allow @param {object} [terms] */
  async function decide(allow, terms) {
    const { subject } = await run("tokens.DecideDevice", { user_code: device.user_code, allow, ...terms });
    fill(root, card(null,
      h("h1", null, allow ? "The device is signed in" : "The sign-in was denied"),
      allow ? h("p", null, "It acts as ", code(subject), " until you revoke it under ", h("a", { href: href("tokens") }, "Tokens"), ".") : h("p", null, "The device was given nothing."),
      h("p", { class: "muted" }, "You can close this page.")));
  }
  const choices = form("Allow", ({ subject }) => decide(true, { subject: subject.trim(), scopes: boxes.filter((box) => box.checked).map((box) => box.value) }),
    h("div", { class: "stack", role: "group", "aria-label": "Scopes" },
      h("strong", null, "It asks for"),
      boxes.map((box) => h("label", { class: "row" }, box, code(box.value), risky(box.value) && badge("powerful", "warn")))),
    field("Subject", h("input", { name: "subject", placeholder: device.subject, autocomplete: "off" }), "Whom the device acts as. It sees what that subject owns."));
  choices.lastElementChild?.append(button("Deny", () => decide(false), "danger"));
  return card(null,
    h("h1", null, "Sign in a device"),
    h("p", null, "Allow this only if you know who started it, and their device shows this code."),
    h("h1", { role: "none" }, code(device.user_code)),
    facts({ "Calls itself": device.client_name ?? device.client_id, From: device.address, Expires: time(device.expires_unix_ms) }),
    choices);
}

/** What reaches the machine, its secrets or its tokens must be ticked on purpose. @param {string} scope */
const risky = (scope) => /^(admin$|grpc:shell$|process:(\*|tokens|approvals|audit|vault|shell))/i.test(scope);
