// The element builder and the widgets that pages share. Text only ever becomes text nodes.
import { sleep } from "./api.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/**
 * What a page's `render(root, context)` gets. `params` are the path's segments after the
 * page's name, `me` is what system.Info said, and `signal` ends when the page is left.
 * @typedef {{params: string[], query: URLSearchParams, me: any, signal: AbortSignal}} PageContext
 */

/** @param {Child[]} children */
const nodes = (children) =>
  children.flat(2).filter((c) => c || c === 0).map((c) => (c instanceof Node ? c : String(c)));

/**
 * Builds an element. `on…` are listeners, `value` is the property, and the rest are
 * attributes, of which false, null and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, any> | null} [attributes] @param {Child[]} children
 */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const child of nodes(children)) element.append(child); // too many to spread, at times
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value") Object.assign(element, { value });
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** Replaces what an element holds. @param {Element} element @param {Child[]} children */
export const fill = (element, ...children) => element.replaceChildren(...nodes(children));

/** The address of a page: href("approvals", id). @param {string[]} segments */
export const href = (...segments) => `/console/${segments.map(encodeURIComponent).join("/")}`;

/** Goes to a page, as a click on a link to it does. @param {string} url */
export function navigate(url) {
  history.pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** A page's heading. @param {Child} title @param {Child} [about] @param {Child[]} actions */
export const header = (title, about, ...actions) =>
  h("header", { class: "page-header" }, h("div", null, h("h1", null, title), about && h("p", { class: "muted" }, about)), h("div", { class: "row" }, ...actions));

/** @param {Child} title @param {Child[]} children */
export const card = (title, ...children) => h("section", { class: "card" }, title && h("h2", null, title), ...children);

/** @param {Child} text @param {string} [tone] ok, warn, bad or info */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** @param {Child[]} text */
export const code = (...text) => h("code", null, ...text);

/** Says that there is nothing, and how to get something. @param {Child} title @param {Child[]} hint */
export const empty = (title, ...hint) => h("div", { class: "empty" }, h("strong", null, title), h("p", null, ...hint));

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const errorBox = (error) => h("div", { class: "error", role: "alert" }, messageOf(error));

/** Shows a short notice. @param {string} text @param {string} [tone] */
export function toast(text, tone = "") {
  const notice = h("div", { class: `toast ${tone}` }, text);
  document.querySelector("#toasts")?.append(notice);
  setTimeout(() => notice.remove(), tone === "bad" ? 10000 : 4000);
}

/**
 * A button that is disabled while its action runs, and shows the action's error.
 * @param {Child} label @param {() => unknown} action @param {string} [kind] primary, danger or small
 */
export function button(label, action, kind = "") {
  const element = h("button", { type: "button", class: kind }, label);
  element.addEventListener("click", async () => {
    element.disabled = true;
    try {
      await action();
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) toast(messageOf(error), "bad");
    }
    element.disabled = false;
  });
  return element;
}

/** A labelled control. @param {Child} label @param {Node} control @param {Child} [hint] */
export const field = (label, control, hint) => h("label", { class: "field" }, h("span", null, label), control, hint && h("small", null, hint));

/**
 * A form that hands `submit` its named controls' values, and shows that one's error.
 * @param {string} label of its button @param {(values: Record<string, string>) => unknown} submit @param {Child[]} children
 */
export function form(label, submit, ...children) {
  const [problem, send] = [h("div"), h("button", { class: "primary" }, label)];
  const element = h("form", { class: "stack" }, ...children, problem, h("div", { class: "row" }, send));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    send.disabled = true;
    fill(problem);
    try {
      await submit(/** @type {any} */ (Object.fromEntries(new FormData(element))));
    } catch (error) {
      fill(problem, errorBox(error));
    }
    send.disabled = false;
  });
  return element;
}

/** Opens a modal dialog, which is removed once it closes. @param {string} title @param {Child[]} children */
export function dialog(title, ...children) {
  const element = h("dialog", { "aria-label": title, onclose: () => element.remove() }, h("h2", null, title), h("div", { class: "stack" }, ...children));
  element.append(h("button", { class: "close", "aria-label": "Close", onclick: () => element.close() }, "×"));
  document.body.append(element);
  element.showModal();
  return element;
}

/** Asks before something that cannot be undone. @param {string} title @param {Child} text @param {string} verb @returns {Promise<boolean>} */
export const confirm = (title, text, verb) =>
  new Promise((resolve) => {
    const choices = [button("Cancel", () => box.close()), button(verb, () => box.close("yes"), "danger")];
    const box = dialog(title, h("p", null, text), h("div", { class: "row" }, choices));
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });

/**
 * A table, whose rows become cards on a narrow screen. `columns` maps a heading to its cell.
 * @template T @param {Record<string, (row: T) => Child>} columns @param {T[]} rows @param {Node} [ifEmpty]
 */
export function table(columns, rows, ifEmpty) {
  if (!rows.length && ifEmpty) return ifEmpty;
  const cells = Object.entries(columns);
  const head = h("tr", null, cells.map(([name]) => h("th", { scope: "col" }, name)));
  const body = rows.map((row) => h("tr", null, cells.map(([name, cell]) => h("td", { "data-label": name }, h("div", null, cell(row))))));
  return h("div", { class: "table" }, h("table", null, h("thead", null, head), h("tbody", null, body)));
}

/** Names and their values, leaving out those that have none. @param {Record<string, Child>} pairs */
export const facts = (pairs) =>
  h("dl", null, Object.entries(pairs).flatMap(([name, value]) => (value || value === 0 ? [h("dt", null, name), h("dd", null, value)] : [])));

/**
 * An element that shows what `view` returns, or its error: at once, on `refresh()`, and every
 * `every` ms while the tab is visible and the keyboard is not in it.
 * @param {() => Promise<Child>} view @param {{signal: AbortSignal, every?: number}} options
 */
export function live(view, { signal, every }) {
  const element = h("div", { class: "stack" }, h("p", { class: "loading" }, "Loading…"));
  let latest = 0, refused = false;
  async function refresh() {
    const turn = ++latest;
    const next = h("div", null, await view().catch((error) => ((refused = error?.status === 403), errorBox(error))));
    if (turn === latest && !signal.aborted) element.replaceChildren(...next.childNodes);
  }
  void (async () => {
    await refresh();
    if (!every) return;
    for (await sleep(every); !signal.aborted && !refused; await sleep(every)) {
      const selection = getSelection();
      const busy = element.querySelector(":focus-visible") || (selection?.type === "Range" && element.contains(selection.anchorNode));
      if (!document.hidden && !busy) await refresh();
    }
  })();
  return Object.assign(element, { refresh });
}

/** @param {number} n */
export const number = (n) => n.toLocaleString("en", { maximumFractionDigits: Math.abs(n) < 10 ? 2 : Math.abs(n) < 100 ? 1 : 0 });

/** @param {number} n */
export const usd = (n) => `$${n.toFixed(n > 0 && n < 0.1 ? 4 : 2)}`;

/** @param {number} n */
export function bytes(n) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(n, 1)) / 10));
  return `${number(n / 1024 ** power)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** @param {number} ms */
export function duration(ms) {
  /** @type {[number, string][]} */
  const units = [[864e5, "d"], [36e5, "h"], [6e4, "min"], [1e3, "s"]];
  const [size, unit] = units.find(([least]) => ms >= least) ?? [1, "ms"];
  return `${number(size > 1e3 ? Math.round(ms / size) : ms / size)} ${unit}`;
}

/** A time as "5 min ago" or "in 2 h", or a dash if there is none. @param {number} [unixMs] */
export function time(unixMs) {
  if (!unixMs) return "–";
  const [date, gap] = [new Date(unixMs), Math.round((Date.now() - unixMs) / 1000) * 1000];
  const text = Math.abs(gap) < 2000 ? "just now" : gap > 0 ? `${duration(gap)} ago` : `in ${duration(-gap)}`;
  return h("time", { datetime: date.toISOString(), title: date.toLocaleString() }, text);
}
