// The shell: signing in, the navigation and the router. A page is pages/<name>.js, which
// exports render(root, context); see PageContext in ui.js.
import { ApiError, KEY, run, signIn, watch } from "./api.js";
import { badge, button, card, code, empty, errorBox, field, fill, form, h, href, navigate } from "./ui.js";

/** @type {Record<string, Record<string, string>>} */
const MENU = {
  Work: { overview: "Overview", approvals: "Approvals", sessions: "Sessions", processes: "Processes" },
  Running: { sandboxes: "Sandboxes", browser: "Browser", canvases: "Canvases" },
  Access: { tokens: "Tokens", secrets: "Secrets", credentials: "Credentials", audit: "Audit" },
};
/** Pages that ask one question, and have no menu around them. */
const BARE = { consent: "Authorize an app", device: "Sign in a device" };
const TITLES = new Map([BARE, ...Object.values(MENU)].flatMap(Object.entries));

const main = h("main", { tabindex: -1 });
const waiting = h("span");
const brand = () => h("a", { class: "brand", href: href() }, h("img", { src: "/console/static/icon.svg", alt: "" }), "yaogate");
/** @type {any} */
let me;
let visit = new AbortController();
let counting = new AbortController();

function leave() {
  visit.abort();
  visit = new AbortController();
  for (const open of document.querySelectorAll("dialog")) open.close();
  return visit.signal;
}

async function route() {
  if (!me || location.hash.startsWith("#code=")) return start();
  const signal = leave();
  const [name = "overview", ...rest] = location.pathname.split("/").slice(2).filter(Boolean);
  const root = h("div", { class: "stack page" });
  document.title = `${TITLES.get(name) ?? "Not found"} · yaogate`;
  document.body.className = Object.hasOwn(BARE, name) ? "bare" : "";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === href(name) ? "page" : null;
  }
  fill(main, root);
  scrollTo(0, 0);
  if (!TITLES.has(name)) return fill(root, empty("There is no such page", "Choose one from the menu."));
  try {
    // A browser remembers an import that failed, until the page is loaded again.
    const page = await import(`./pages/${name}.js`).catch(() => fill(root, empty("The gateway cannot be reached", button("Try again", () => location.reload()))));
    if (page && !signal.aborted) await page.render(root, { params: rest.map(decodeURIComponent), query: new URLSearchParams(location.search), me, signal });
  } catch (error) {
    root.append(errorBox(error));
  }
}

function showShell() {
  const links = Object.entries(MENU).flatMap(([group, pages]) => [
    h("span", { class: "group" }, group),
    ...Object.entries(pages).map(([name, title]) => h("a", { href: href(name) }, title, name === "approvals" && waiting)),
  ]);
  const account = h("div", { class: "account" }, h("span", { class: "muted" }, me.subject), button("Sign out", signOut, "small"));
  fill(document.body,
    button("Skip to the page", () => main.focus(), "skip"),
    h("aside", { id: "menu" }, brand(), h("nav", { "aria-label": "Pages" }, links), account),
    main, h("div", { id: "toasts", role: "status" }));
}

/** @param {unknown} [problem] */
function showSignIn(problem) {
  me = undefined;
  counting.abort();
  leave();
  document.title = "Sign in · yaogate";
  document.body.className = "bare";
  const paste = form("Sign in", ({ link }) => signIn(link.trim().replace(/.*#code=/, "")).then(start),
    field("Or paste the link here", h("input", { name: "link", required: true, autocomplete: "off" })));
  fill(document.body, h("main", { class: "stack" }, brand(), card(null,
    h("h1", null, "Sign in"),
    problem ? errorBox(problem) : null,
    h("p", null, "Run ", code("yaogate console"), " in the app's folder and open the link that it prints. This page then carries on by itself."),
    paste)));
}

async function signOut() {
  await run("tokens.Revoke", { token_id: me.token_id }).catch((error) => {
    if (error.status !== 401) throw error;
  });
  localStorage.removeItem(KEY);
  showSignIn();
}

/** @param {unknown} error */
const signedOut = (error) => error instanceof ApiError && error.status === 401;

async function start() {
  const linkCode = new URLSearchParams(location.hash.slice(1)).get("code");
  let problem;
  if (linkCode !== null) {
    history.replaceState(null, "", location.pathname + location.search);
    problem = await signIn(linkCode).catch((error) => error);
  }
  if (!localStorage.getItem(KEY)) return showSignIn(problem);
  try {
    me = await run("system.Info");
  } catch (error) {
    return showSignIn(problem ?? (signedOut(error) ? "Your sign-in has ended." : error));
  }
  showShell();
  countWaiting();
  void route();
}

function countWaiting() {
  counting.abort();
  counting = new AbortController();
  const pending = new Set();
  const show = () => fill(waiting, pending.size > 0 && badge(pending.size, "warn"));
  watch("approvals.Watch", () => (pending.clear(), show(), []), ({ approval_id, decision }) => {
    if (decision === "pending") pending.add(approval_id);
    else pending.delete(approval_id);
    show();
  }, { signal: counting.signal }).catch(() => {}); // the inbox says why
}

addEventListener("popstate", route);
addEventListener("storage", (event) => event.key === KEY && start());
addEventListener("unauthenticated", () => me && run("system.Info").catch((error) => me && signedOut(error) && showSignIn("Your sign-in has ended.")));
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || link.target || link.download || event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return;
  if (link.origin !== location.origin || !link.pathname.startsWith("/console/")) return;
  event.preventDefault();
  navigate(link.href);
  main.focus({ preventScroll: true });
});

await start();
