// Widgets of the pages that list and manage things.
import { run } from "./api.js";
import { button, confirm, dialog, form, h, live } from "./ui.js";

/**
 * Shows a list process a page at a time.
 * @param {string} name @param {object} input
 * @param {(page: any) => import("./ui.js").Child} view @param {{signal: AbortSignal, every?: number}} options
 */
export function paged(name, input, view, options) {
  /** @type {string[]} */
  let cursors = [];
  const turn = (/** @type {string} */ label, /** @type {string[]} */ to) =>
    button(label, async () => {
      cursors = to;
      await list.refresh();
      list.tabIndex = -1;
      list.focus();
    });
  const list = live(async () => {
    const page = await run(name, { ...input, limit: 50, after: cursors.at(-1) }, options);
    const pager = h("div", { class: "row" },
      cursors.length > 0 && turn("Previous", cursors.slice(0, -1)),
      page.next_after && turn("Next", [...cursors, page.next_after]));
    return h("div", { class: "stack" }, view(page), pager);
  }, options);
  return list;
}

/**
 * A button for what cannot be undone, which asks first.
 * @param {string} verb @param {string} what @param {string} consequence @param {() => Promise<unknown>} action @param {string} [size]
 */
export const destroy = (verb, what, consequence, action, size = "small") =>
  button(verb, async () => (await confirm(`${verb} ${what}?`, consequence, verb)) && action(), `${size} danger`);

/**
 * Opens a form in a dialog, which closes once `submit` has succeeded.
 * @param {string} title @param {string} verb @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {import("./ui.js").Child[]} fields
 */
export function ask(title, verb, submit, ...fields) {
  const box = dialog(title, form(verb, (values) => submit(values).then(() => box.close()), ...fields));
}

/** A text control for names and ids. @param {string} name @param {Record<string, any>} [attributes] */
export const input = (name, attributes) => h("input", { name, autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });

/** @param {string} name @param {string[][]} options pairs of a value and its label @param {string} [value] */
export const select = (name, options, value) =>
  h("select", { name }, options.map(([key, label]) => h("option", { value: key, selected: key === value }, label)));

/** @param {string} name @param {string} label @param {boolean} [checked] */
export const checkbox = (name, label, checked) => h("label", { class: "check" }, h("input", { type: "checkbox", name, checked }), label);

/** Splits a list that was typed with spaces or commas. @param {string} text */
export const words = (text) => text.split(/[\s,]+/).filter(Boolean);

/** Items one to a line, or a dash. @param {string[]} items */
export const lines = (items) => (items.length ? items.map((item) => h("div", { class: "mono" }, item)) : "–");

/** A second, quieter line in a cell. @param {import("./ui.js").Child} text */
export const aside = (text) => text && h("div", null, h("small", null, text));
