// What actions need of an element: whether it is ready, and where it is.

// Chromium draws no frames for what is out of sight, so time has to do there.
const nextFrame = () => new Promise(done => { requestAnimationFrame(done); setTimeout(done, 100) })

// A styled checkbox hides its input, and people click the label.
/** @param {El} el @returns {El} */
function faceOf(el) {
  const box = el.getBoundingClientRect()
  return box.width > 1 && box.height > 1 && visible(el) ? el : [...(el.labels ?? [])].find(visible) ?? el
}

/** @param {number} x @param {number} y */
function topAt(x, y) {
  let el = document.elementFromPoint(x, y)
  for (let inner; el && (inner = shadowOf(el)?.elementFromPoint(x, y)) && inner !== el && inner.getRootNode() === shadowOf(el);) el = inner
  return el
}

/** @param {El} el @param {number} x @param {number} y */
function reaches(el, x, y) {
  const top = topAt(x, y)
  if (!top) throw new Problem('not_visible', 'it cannot be scrolled into view')
  // Slotted text is reported as its host.
  if (top !== /** @type {Root} */ (el.getRootNode()).host && !within(top, n => n === el || n.control === el)) throw new Problem('covered', label(top))
  return { x, y }
}

// pointOf is the middle of the part of el that is in the window. A link that wraps has several.
/** @param {El} el */
function pointOf(el) {
  for (const box of el.getClientRects()) {
    const left = Math.max(box.left, 0), right = Math.min(box.right, innerWidth)
    const top = Math.max(box.top, 0), bottom = Math.min(box.bottom, innerHeight)
    if (left < right && top < bottom) return reaches(el, (left + right) / 2, (top + bottom) / 2)
  }
  throw new Problem('not_visible', 'it cannot be scrolled into view')
}

const untypable = words('button submit reset image checkbox radio file hidden')
// These take no keys, or keys that depend on the locale.
const picked = words('date time datetime-local month week color range')

/** @param {string} ref @param {{enabled: boolean, kind: 'field' | 'select' | ''}} need */
api.ready = async (ref, need) => {
  const el = elementOf(ref), face = faceOf(el)
  if (need.kind === 'field' && !(isField(el) ? !untypable.has(el.type) : el.isContentEditable)) throw new Problem('wrong_element', `${label(el)} takes no text`)
  if (need.kind === 'select' && !(el instanceof HTMLSelectElement)) throw new Problem('wrong_element', `${label(el)} is not a <select>: click it, then its option`)
  if (!visible(face)) throw new Problem('not_visible')
  if (need.enabled && (el.matches(':disabled') || within(el, n => n.ariaDisabled === 'true' || n.matches('button:disabled')))) throw new Problem('disabled')
  if (need.kind === 'field' && /** @type {El} */ (el).readOnly) throw new Problem('disabled', 'it is read-only')
  face.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' })
  if (!need.enabled) return {}
  const place = () => JSON.stringify(face.getBoundingClientRect())
  await nextFrame()
  const before = place()
  await nextFrame()
  if (place() !== before) throw new Problem('moving')
  try {
    return pointOf(face)
  } catch {
    // It may be under a header that stays in place.
    face.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })
    return pointOf(face)
  }
}

// through turns a point in a frame into one of the document around it.
/** @param {string} ref @param {Point} point */
api.through = (ref, { x, y }) => {
  const el = elementOf(ref), style = getComputedStyle(el)
  /** @returns {[number, number]} */
  const outside = (box = el.getBoundingClientRect()) => [
    box.left + (el.clientLeft + parseFloat(style.paddingLeft) + x) * box.width / el.offsetWidth,
    box.top + (el.clientTop + parseFloat(style.paddingTop) + y) * box.height / el.offsetHeight,
  ]
  try {
    return reaches(el, ...outside())
  } catch {
    // Another site's frame does not scroll the page around it, and may be larger than the window.
    el.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })
    const [left, top] = outside()
    scrollBy({ left: left - innerWidth / 2, top: top - innerHeight / 2, behavior: 'instant' })
    return reaches(el, ...outside())
  }
}

// hovered asks Chromium itself whether the mouse has arrived. It routes input by what it last drew.
/** @param {string} ref */
api.hovered = ref => {
  // Without a doctype, a bare :hover matches only links.
  if (!faceOf(elementOf(ref)).matches(':not(:not(:hover))')) throw new Problem('covered', 'something else that gets the mouse')
}

/** @param {string} ref */
api.focus = ref => {
  const el = elementOf(ref)
  el.focus()
  const active = /** @type {Root} */ (el.getRootNode()).activeElement
  if (active !== el && !(el.isContentEditable && active?.contains(el))) throw new Problem('no_focus')
}

api.inPassword = () => {
  let el = document.activeElement
  while (el && shadowOf(el)?.activeElement) el = /** @type {ShadowRoot} */ (shadowOf(el)).activeElement
  return isPassword(el)
}

/** @param {El} el */
function changed(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }))
  el.dispatchEvent(new Event('change', { bubbles: true }))
}

// caret readies a field for typing. It says how text gets in, and whether there is any to delete.
/** @param {string} ref @param {boolean} append */
api.caret = (ref, append) => {
  const el = elementOf(ref)
  api.focus(ref)
  typedAfter.set(el, append ? contentOf(el) : '')
  if (isField(el)) el.select()
  else /** @type {Selection} */ (getSelection()).selectAllChildren(el)
  if (append) /** @type {Selection} */ (getSelection()).modify('move', 'forward', 'documentboundary')
  return { picked: picked.has(/** @type {string} */ (el.type)), selected: !append && (isField(el) ? el.value : el.textContent) !== '' }
}

const typedAfter = new WeakMap()
/** @param {El} el */
const contentOf = el => isField(el) ? el.value : el.textContent

// kept compares here, so that a password stays in the page. An editor has its own idea of spaces.
/** @param {string} ref @param {string} text */
api.kept = (ref, text) => {
  const el = /** @type {HTMLInputElement} */ (elementOf(ref))
  /** @param {string} s */
  const plain = s => isField(el) ? s.replace(/\r\n?/g, '\n') : s.replace(/\s/g, '')
  const wanted = plain(typedAfter.get(el) + text)
  return { same: picked.has(el.type) || plain(contentOf(el)) === wanted, maxLength: wanted.length > el.maxLength ? el.maxLength : -1 }
}

/** @param {string} ref */
api.downloads = ref => !!within(elementOf(ref), n => n.matches('a[href][download]'))

/** @param {string} ref @param {string} text */
api.pick = (ref, text) => {
  const el = /** @type {HTMLInputElement} */ (elementOf(ref)), before = el.value
  el.value = text
  if (el.value.toLowerCase() !== text.toLowerCase()) {
    el.value = before
    throw new Problem('wrong_element', `${label(el)} is of type ${el.type}, and wants its standard form, such as 2030-01-31, 17:30 or #ff8800`)
  }
  changed(el)
}

// insert types a secret. Keys go wherever the focus is by the time they arrive, which may be
// another site's frame. Here, nothing can come between the check and the edit.
/** @param {string} ref @param {string} text @param {boolean} append */
api.insert = (ref, text, append) => {
  const el = elementOf(ref), type = el.type
  api.caret(ref, append)
  if (/** @type {Root} */ (el.getRootNode()).activeElement !== el || el.type !== type || !document.execCommand('insertText', false, text)) throw new Problem('no_focus')
}

/** @param {string} ref @param {string[]} wanted */
api.select = (ref, wanted) => {
  const el = /** @type {HTMLSelectElement} */ (elementOf(ref)), options = [...el.options].filter(o => !o.matches(':disabled'))
  if (wanted.length !== 1 && !el.multiple) throw new Problem('wrong_element', `${label(el)} takes exactly one value`)
  const chosen = wanted.map(text => options.find(o => o.value === text) ?? options.find(o => o.label === squeeze(text)))
  if (chosen.includes(undefined)) throw new Problem('no_option', JSON.stringify(options.slice(0, 20).map(o => o.label)))
  el.focus()
  for (const option of el.options) option.selected = chosen.includes(option)
  changed(el)
  return /** @type {HTMLOptionElement[]} */ (chosen).map(o => o.value)
}

// An animation leaves the page's markup and styles as they are, and ends by itself.
/** @param {string} ref @param {number} duration */
api.highlight = (ref, duration) => {
  const mark = { outline: '3px solid #ff2d55', outlineOffset: '2px' }
  faceOf(elementOf(ref)).animate([mark, mark], duration)
}

api.middle = () => ({ x: innerWidth / 2, y: innerHeight / 2 })

// scrolled waits until what scrolls at an element or point has stopped, and says where.
/** @param {string} ref @param {Point} point */
api.scrolled = async (ref, { x, y }) => {
  /** @param {El} el */
  const scrolls = el => /auto|scroll/.test(getComputedStyle(el).overflow) && el !== document.body &&
    (el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth)
  const el = within(ref ? elementOf(ref) : topAt(x, y), scrolls) ?? document.scrollingElement
  const at = () => ({ x: Math.round(el?.scrollLeft ?? 0), y: Math.round(el?.scrollTop ?? 0) })
  for (let still = 0, frames = 0; still < 4 && frames < 60; frames++) {
    const before = JSON.stringify(at())
    await nextFrame()
    still = JSON.stringify(at()) === before ? still + 1 : 0
  }
  return at()
}

// drawn lets the page answer an action: its timers without delay, and one frame.
api.drawn = async () => {
  await nextFrame()
  await new Promise(done => setTimeout(done))
}

/** @param {string} text */
api.shows = text => {
  const walk = new Walk(Infinity, Infinity), root = document.documentElement
  if (root) walk.element(root, getComputedStyle(root), [], 0)
  return squeeze(walk.text).includes(squeeze(text))
}
