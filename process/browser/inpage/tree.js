// The files of this folder are joined into one function, which runs once in each document, in
// an isolated world: the page can neither see nor change it. The gateway calls `api`.
/* oxlint-disable no-unused-vars -- the other files use what this one declares */

/**
 * An El is any element, with the properties of some kinds that are read without asking for the kind.
 * @typedef {Element & Partial<Pick<HTMLElement, 'innerText' | 'isContentEditable'> & Pick<HTMLLabelElement, 'control'> &
 *   Pick<HTMLInputElement, 'checked' | 'files' | 'indeterminate' | 'labels' | 'readOnly' | 'required' | 'type'> &
 *   {open: boolean, value: string | number}>} El
 * @typedef {Node & Partial<Pick<ShadowRoot, 'activeElement' | 'host'>>} Root
 * @typedef {{x: number, y: number}} Point
 */

/** @type {Record<string, Function>} */
const api = {}

// A ref names one element for as long as its document lives. The gateway hands the counter from
// call to call, so that no ref of an earlier page or another frame is ever given out again.
/** @type {Map<string, WeakRef<El>>} */
const elements = new Map()
const refs = new WeakMap()
let nextRef = 0

/** @param {El} el @returns {string} */
function refOf(el) {
  if (!refs.has(el)) {
    refs.set(el, 'e' + nextRef++)
    elements.set(refs.get(el), new WeakRef(el))
  }
  return refs.get(el)
}

// A Problem is why an element cannot be used at the moment.
class Problem {
  /** @param {string} reason @param {string} [detail] */
  constructor(reason, detail) { Object.assign(this, { reason, detail }) }
}

/** @param {string} ref @returns {HTMLElement & El} */
function elementOf(ref) {
  const el = elements.get(ref)?.deref()
  if (!el?.isConnected || el.ownerDocument !== document) throw new Problem('stale')
  return /** @type {HTMLElement} */ (el)
}

// Closed shadow roots are out of a script's reach, so the gateway brings them.
const closedRoots = new WeakMap()
/** @param {Node & {shadowRoot?: ShadowRoot | null}} el @returns {ShadowRoot | undefined} */
const shadowOf = el => el.shadowRoot ?? closedRoots.get(el)

// childrenOf and parentOf follow the tree as it is drawn: through shadow roots and slots.
/** @param {El} el @returns {Iterable<Node & {localName?: string}>} */
function childrenOf(el) {
  const assigned = el instanceof HTMLSlotElement ? el.assignedNodes() : []
  return assigned.length ? assigned : (shadowOf(el) ?? el).childNodes
}

/** @param {El} node @returns {El | null} */
function parentOf(node) {
  const parent = node.parentNode
  if (parent instanceof ShadowRoot) return parent.host
  const slots = (parent && shadowOf(parent)?.querySelectorAll('slot')) ?? []
  return [...slots].find(slot => slot.assignedNodes().includes(node)) ?? node.parentElement
}

/** @param {El | null} node @param {(el: El) => unknown} test */
function within(node, test) {
  while (node && !test(node)) node = parentOf(node)
  return node
}

/** @param {string} selector @param {ParentNode} root @param {El[]} found */
function query(selector, root = document, found = []) {
  for (const el of root.querySelectorAll(selector)) found.push(el)
  for (const el of root.querySelectorAll('*')) if (shadowOf(el)) query(selector, shadowOf(el), found)
  return found
}

/** @param {El} el @returns {boolean} */
function visible(el) {
  const style = getComputedStyle(el)
  if (style.display === 'contents') return [...el.children].some(visible) || /** @type {number} */ (el.innerText?.trim().length) > 0
  const box = el.getBoundingClientRect()
  return box.width > 0 && box.height > 0 && el.checkVisibility({ visibilityProperty: true })
}

/** @param {El} el */
const isFrame = el => el instanceof HTMLIFrameElement || el instanceof HTMLFrameElement
/** @param {El} el */
const isField = el => el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement
/** @param {string | null | undefined} text */
const squeeze = text => (text ?? '').replace(/\s+/g, ' ').trim()

// A field stays a password field when a "show password" button changes its type.
const passwords = new WeakSet()

/** @param {El | null} el */
function isPassword(el) {
  if (el instanceof HTMLInputElement && el.type === 'password') passwords.add(el)
  return passwords.has(/** @type {El} */ (el))
}

// label names an element in an error.
/** @param {El} el */
function label(el) {
  const id = el.getAttribute('id'), kind = el.classList[0]
  return `<${el.localName}${id ? '#' + id : kind ? '.' + kind : ''}>`.slice(0, 200) + ` [${refOf(el)}]`
}

/** @param {string} selector */
api.find = selector => {
  let all
  try {
    all = query(selector)
  } catch {
    throw new Problem('invalid_selector')
  }
  const shown = all.filter(visible), best = shown.length ? shown : all
  return { count: best.length, shown: shown.length > 0, ref: best[0] && refOf(best[0]), labels: best.slice(0, 5).map(label) }
}

/** @param {string} ref */
api.has = ref => {
  const el = elements.get(ref)?.deref()
  return el?.isConnected ? { count: 1, shown: visible(el), ref } : {}
}

api.frames = () => query('iframe,frame').filter(visible).map(refOf)

/** @param {string} ref */
api.describe = ref => {
  const el = elementOf(ref)
  return { origin, password: isPassword(el) }
}
