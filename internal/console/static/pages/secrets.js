// Write-only: nothing here calls vault.GetSecret.
import { all, run } from "../api.js";
import { ask, checkbox, destroy, input, lines, paged, words } from "../manage.js";
import { button, code, empty, field, fill, h, header, table, time, toast } from "../ui.js";

/** @param {{scope: string, key: string}} secret */
const nameOf = ({ scope, key }) => `${scope}/${key}`;

/** @param {HTMLElement} root @param {import("../ui.js").PageContext} context */
export function render(root, { me, signal }) {
  const list = paged("vault.ListSecrets", {}, ({ secrets }) => table({
    Name: (s) => code(nameOf(s)),
    "Sent to": (s) => lines(s.origins),
    Users: (s) => lines(s.users),
    Version: (s) => s.version,
    Updated: (s) => time(s.updated_unix_ms),
    "": (s) => h("div", { class: "row" },
      button("Replace", () => put(s, list.refresh), "small"),
      destroy("Delete", nameOf(s), "All its versions are deleted, and whatever uses it fails.",
        () => run("vault.DeleteSecret", { scope: s.scope, key: s.key }).then(list.refresh))),
  }, /** @type {any[]} */ (secrets), empty("No secrets yet", "Add one, then use it as ", code("$VAULT.global/name"), " or ", code("{{vault:global/name}}"), ".")), { signal });

  const scope = me.scopes.includes("admin") ? "global" : `principal:${me.subject}`;
  fill(root, header("Secrets", "Encrypted in the vault. The console writes values and never shows them.",
    button("New secret", () => put({ scope }, list.refresh), "primary")), list);
}

/** @param {any} old the secret to replace, or only the scope of a new one @param {() => Promise<void>} refresh */
function put(old, refresh) {
  const replacing = Boolean(old.key);
  ask(replacing ? `Replace ${nameOf(old)}` : "New secret", "Save", async (values) => {
    const name = { scope: values.scope?.trim() ?? old.scope, key: values.key?.trim() ?? old.key };
    if (!replacing && (await all("vault.ListSecrets", "secrets", { scope: name.scope })).some(({ key }) => key === name.key)) {
      throw new Error(`${nameOf(name)} exists already: choose another key, or use its Replace button.`);
    }
    const saved = await run("vault.PutSecret", {
      ...name,
      value: values.value,
      origins: words(values.origins),
      users: words(values.users),
      any_field: "any_field" in values,
    });
    toast(`Saved ${nameOf(saved)} as version ${saved.version}. ${saved.warning ?? ""}`, saved.warning ? "warn" : "ok");
    await refresh();
  },
  !replacing && [
    field("Key", input("key", { required: true, placeholder: "openai" })),
    field("Scope", input("scope", { required: true, value: old.scope }), "global, workspace:<id>, agent:<id> or principal:<subject>"),
  ],
  // A password input would drop the line ends of a key file, and the browser would offer to keep it.
  field("Value", h("textarea", { name: "value", class: "masked", required: true, rows: 2, autocomplete: "off", autocapitalize: "off", spellcheck: "false" })),
  field("Sent to", input("origins", { value: old.origins?.join(" "), placeholder: "https://api.github.com" }), "The only origins that a placeholder may send it to."),
  field("Users", input("users", { value: old.users?.join(" ") }), "Subjects that may use it, but not read or change it."),
  checkbox("any_field", "The browser may type it into fields that are not for a password", old.any_field));
}
