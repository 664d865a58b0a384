// The accessibility snapshot. It is built here, and not from Chromium's own tree, because that
// cannot stop at a budget, costs a kilobyte for each node, and omits what only a script makes clickable.

/**
 * @typedef {{role: string, name: string, states: string[], items: Item[], ref?: string, frame?: boolean}} Part
 * @typedef {string & {role?: undefined, name?: undefined}} Run
 * @typedef {Part | Run} Item
 * @typedef {Item | null} Found
 */

const maxDepth = 400
/** @param {string} text */
const words = text => new Set(text.split(' '))

const tagRoles = new Map(Object.entries({
  button: 'button', summary: 'button', textarea: 'textbox', img: 'img', iframe: 'iframe', frame: 'iframe',
  h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading',
  nav: 'navigation', main: 'main', aside: 'complementary', article: 'article', form: 'form', dialog: 'dialog',
  fieldset: 'group', ul: 'list', ol: 'list', li: 'listitem', table: 'table', tr: 'row', td: 'cell', th: 'cell',
  progress: 'progressbar', meter: 'meter', canvas: 'canvas', video: 'video', audio: 'audio',
}))
const inputRoles = new Map(Object.entries({
  button: 'button', submit: 'button', reset: 'button', image: 'button', checkbox: 'checkbox', radio: 'radio',
  range: 'slider', number: 'spinbutton', search: 'searchbox', file: 'file',
}))
const cellRoles = words('cell gridcell columnheader rowheader')
// These are named by their text, which is then not repeated under them.
const textRoles = words('button link heading tab option menuitem menuitemcheckbox menuitemradio checkbox radio switch')
// Nobody acts on these or scopes to them, so they get no ref.
const plainRoles = words('listitem row cell gridcell heading img')
const noRoles = words('none presentation generic paragraph rowgroup')

/** @param {El} el */
function roleOf(el) {
  const given = el.getAttribute('role')?.trim().split(' ')[0]
  if (given && /^[a-z-]{1,30}$/.test(given) && !noRoles.has(given)) return given
  if (el instanceof HTMLInputElement) return inputRoles.get(el.type) ?? 'textbox'
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? 'listbox' : 'combobox'
  if (el.localName === 'a' && el.hasAttribute('href')) return 'link'
  if (el.isContentEditable && !el.parentElement?.isContentEditable) return 'textbox'
  const role = tagRoles.get(el.localName) ?? ''
  return noRoles.has(/** @type {string} */ (given)) && !['button', 'textbox', 'iframe'].includes(role) ? '' : role
}

// textOf is the text of a label, without that of the fields in it.
/** @param {Node} node @returns {string} */
function textOf(node, depth = 0) {
  if (node instanceof Text) return node.data
  if (!(node instanceof Element) || depth > maxDepth || node.matches('input,select,textarea,script,style')) return ''
  const { display } = getComputedStyle(node)
  if (depth && (display === 'none' || node.ariaHidden === 'true')) return ''
  const text = node.ariaLabel || node.getAttribute('alt') || [...childrenOf(node)].map(n => textOf(n, depth + 1)).join('')
  return display === 'inline' ? text : ` ${text} `
}

/** @param {El} el */
function nameOf(el) {
  /** @param {Iterable<Node> | null | undefined} list */
  const texts = list => squeeze([...(list ?? [])].map(n => textOf(n)).join(' '))
  const button = el instanceof HTMLInputElement && inputRoles.get(el.type) === 'button' && !isPassword(el)
  return texts(el.ariaLabelledByElements) || squeeze(el.ariaLabel) || texts(el.labels) ||
    squeeze(el.getAttribute('alt') || (button ? el.value || el.type : el.getAttribute('placeholder')))
}

/** @param {El} el @param {string} role */
function statesOf(el, role) {
  const states = []
  const checked = el.indeterminate === true ? 'mixed' : el.checked === true ? 'true' : el.ariaChecked
  const expanded = el.localName === 'summary' ? String(/** @type {El | null} */ (el.parentElement)?.open) : el.ariaExpanded
  if (role === 'heading') states.push('level=' + (parseInt(el.ariaLevel ?? el.localName[1]) || 2))
  if (isPassword(el)) states.push(el.value ? 'password filled' : 'password')
  else if (el instanceof HTMLInputElement && role === 'textbox' && el.type !== 'text') states.push(el.type)
  if (checked === 'true' || checked === 'mixed') states.push(checked === 'true' ? 'checked' : 'mixed')
  if (expanded === 'true' || expanded === 'false') states.push(expanded === 'true' ? 'expanded' : 'collapsed')
  if (el.ariaSelected === 'true') states.push('selected')
  if (el.ariaPressed === 'true') states.push('pressed')
  if (el.ariaInvalid === 'true' || el.matches('input:user-invalid')) states.push('invalid')
  if (el.required === true || el.ariaRequired === 'true') states.push('required')
  if (el.readOnly === true) states.push('readonly')
  if (el.ariaDisabled === 'true' || el.matches(':disabled')) states.push('disabled')
  if (/** @type {Root} */ (el.getRootNode()).activeElement === el) states.push('focused')
  const value = valueOf(el, role)
  if (value) states.push('value=' + JSON.stringify(value))
  if (el instanceof HTMLAnchorElement && /^(https?|mailto|tel):/.test(el.href)) {
    states.push(el.origin === origin ? el.pathname + el.search + el.hash : el.href)
  }
  return states
}

/** @param {El} el @param {string} role */
function valueOf(el, role) {
  if (isPassword(el) || textRoles.has(role)) return ''
  if (role === 'file') return [...(el.files ?? [])].map(file => file.name).join(', ')
  if (isField(el) || el.matches('progress,meter')) return String(el.value)
  return el.ariaValueText ?? el.ariaValueNow
}

/** @param {El} el @param {CSSStyleDeclaration} style @param {CSSStyleDeclaration} above */
const clickable = (el, style, above) => (style.cursor === 'pointer' && above.cursor !== 'pointer') || el.hasAttribute('onclick')

// Pages hide a file input behind a button or a drop zone of their own, and it still takes a file.
/** @param {El} el @param {CSSStyleDeclaration} style @param {CSSStyleDeclaration} above */
const hiddenUpload = (el, style, above) => el instanceof HTMLInputElement && el.type === 'file' && above.visibility === 'visible' &&
  (style.display === 'none' || style.visibility !== 'visible' || el.ariaHidden === 'true')
/** @param {Item} item */
const unseen = item => item.role === 'file' && item.states.includes('hidden')

// A Walk reads a tree until it has `room` characters of snapshot, and as many of text. It yields
// items: a run of text, or {role, name, ref, states, items}. In the text, \0ref\0 stands for a frame's.
class Walk {
  text = ''
  // Both sizes are at most what comes out.
  size = 0
  textSize = 0
  cut = false
  /** @type {string[]} */
  frames = []

  /** @param {number} room @param {number} textRoom */
  constructor(room, textRoom) {
    this.room = room
    this.textRoom = textRoom
  }

  /** @param {El} el @param {CSSStyleDeclaration} style @param {Found[]} items @param {number} depth */
  children(el, style, items, depth) {
    const folded = el instanceof HTMLDetailsElement && !el.open
    if (style.contentVisibility === 'hidden') return items
    if (depth > maxDepth) {
      items.push('(nested too deeply)')
      return items
    }
    for (const node of childrenOf(el)) {
      if (this.size > this.room && this.textSize >= this.textRoom) {
        this.cut = true
        break
      }
      if (folded && node.localName !== 'summary') continue
      if (node instanceof Element) this.element(node, style, items, depth + 1)
      else if (node instanceof Text && style.visibility === 'visible') this.write(node.data, style, items)
    }
    return items
  }

  /** @param {string} data @param {CSSStyleDeclaration} style @param {Found[]} items */
  write(data, style, items) {
    data = data.replaceAll('\0', '')
    const text = data.replace(/\s+/g, ' ')
    this.text += style.whiteSpaceCollapse === 'collapse' ? text : data
    this.size += text.trim().length
    this.textSize += text.trim().length
    if (typeof items.at(-1) === 'string') items[items.length - 1] += text
    else items.push(text)
  }

  /** @param {El} el @param {CSSStyleDeclaration} above @param {Found[]} items @param {number} depth */
  element(el, above, items, depth) {
    const style = getComputedStyle(el)
    if (hiddenUpload(el, style, above)) {
      const item = /** @type {Part} */ (this.node(el, 'file', style, above, depth))
      item.states.push('hidden')
      items.push(item)
      return
    }
    if (style.display === 'none' || el.localName === 'noscript') return
    const inline = /^(inline|contents)/.test(style.display) && el.localName !== 'br'
    const gap = inline ? '' : style.display === 'table-cell' ? '\t' : '\n'
    this.text += gap
    if (gap) items.push(null) // ends a run of text
    const role = style.visibility === 'visible' ? roleOf(el) || this.looseRole(el, style, above) : ''
    if (el.ariaHidden === 'true') {
      const { size } = this
      this.children(el, style, [], depth) // for its text alone
      this.size = size
    } else if (role) {
      items.push(this.node(el, role, style, above, depth))
    } else {
      this.children(el, style, items, depth)
    }
    if (gap) items.push(null)
    if (gap === '\n') this.text += gap
  }

  // looseRole is for an element that only the page's scripts or styles make something of.
  /** @param {El} el @param {CSSStyleDeclaration} style @param {CSSStyleDeclaration} above */
  looseRole(el, style, above) {
    if (el instanceof HTMLLabelElement && el.control) return visible(el.control) ? '' : 'clickable'
    if (clickable(el, style, above)) return 'clickable'
    if (/auto|scroll/.test(style.overflowY) && el.scrollHeight > el.clientHeight && el !== document.documentElement) return 'scrollable'
    return el.ariaLabel ? 'group' : ''
  }

  /** @param {El} el @param {string} role @param {CSSStyleDeclaration} style @param {CSSStyleDeclaration} above @param {number} depth */
  node(el, role, style, above, depth) {
    /** @type {Part} */
    const item = { role, name: nameOf(el), states: statesOf(el, role), items: [] }
    if (!plainRoles.has(role) || clickable(el, style, above)) item.ref = refOf(el)
    if (isFrame(el)) {
      if (visible(el)) {
        this.frames.push(/** @type {string} */ (item.ref))
        this.text += `\n\0${item.ref}\0\n`
        item.frame = true
      }
    } else if (el instanceof HTMLSelectElement) {
      item.items = [...el.options].map(o => ({
        role: 'option', name: o.label, items: [], states: o.selected ? ['selected'] : o.disabled ? ['disabled'] : [],
      }))
    } else if (!isField(el)) {
      item.items = tidy(this.children(el, style, [], depth))
    }
    const seen = item.items.filter(i => !unseen(i))
    if (!item.name && (textRoles.has(role) || role === 'clickable') && seen.every(i => i.role === 'img' || !i.role)) {
      item.name = seen.map(i => i.name ?? i).join(' ') || squeeze(textOf(el))
      item.items = item.items.filter(unseen)
    }
    item.name ||= squeeze(el.getAttribute('title'))
    item.items = item.items.filter(i => i !== item.name)
    if (role === 'img' && !item.name && !item.ref) return null
    this.size += item.ref ? role.length + item.ref.length : 0
    return item
  }
}

// tidy drops empty text, and a label's text beside the field that it names.
/** @param {Found[]} items */
function tidy(items) {
  const kept = /** @type {Item[]} */ (items.map(i => (typeof i === 'string' ? squeeze(i) : i)).filter(Boolean))
  /** @param {Item} text @param {Item | undefined} field */
  const names = (text, field) => field?.name === text && !plainRoles.has(field.role) && field.role !== 'link' && field.role !== 'button'
  return kept.filter((i, at) => i.role || !(names(i, kept[at + 1]) || names(i, kept[at - 1])))
}

/** @param {Item} item */
const bare = item => item.role && !item.ref && !item.name && !item.states.length
/** @param {Item} item */
const onlyText = item => /** @type {Part} */ (item).items.every(i => !i.role && !/** @type {Run} */ (i).includes('|'))

// render writes a line for each item. What the page says is always quoted, so it cannot pass for a line.
/** @param {Item[]} items @param {string} indent @param {string[]} lines */
function render(items, indent, lines) {
  for (const item of items) {
    if (!item.role) {
      lines.push(indent + JSON.stringify(item))
    } else if (bare(item) && item.items.length === 1 && (item.role === 'listitem' || cellRoles.has(item.role))) {
      render(item.items, indent, lines)
    } else {
      const head = [item.role, item.name && JSON.stringify(item.name), item.ref && `[${item.ref}]`, ...item.states].filter(Boolean).join(' ')
      if (item.role === 'row' && item.items.every(cell => bare(cell) && onlyText(cell))) {
        lines.push(`${indent}${head} ${JSON.stringify(item.items.map(cell => /** @type {Part} */ (cell).items.join(' ')).join(' | '))}`)
        continue
      }
      lines.push(indent + head)
      if (item.frame) lines.push(`${indent} \0${item.ref}\0`)
      render(item.items, indent + ' ', lines)
    }
  }
  return lines
}

/** @param {string} ref @param {number} room @param {number} textRoom */
api.snapshot = (ref, room, textRoom) => {
  const root = ref ? elementOf(ref) : document.documentElement
  const walk = new Walk(room, textRoom), items = /** @type {Found[]} */ ([])
  if (root) walk.element(root, getComputedStyle(root), items, 0)
  const tree = render(tidy(items), '', []).join('\n')
  const text = walk.text.split('\n').map(line => line.trim().replace(/ *\t */g, '\t')).filter(Boolean).join('\n')
  // One text node can be of any size. A character is at least a byte, so the gateway cuts before this.
  /** @param {string} all @param {number} most */
  const head = (all, most) => all.slice(0, most).toWellFormed()
  return {
    tree: head(tree, room), text: head(text, textRoom), frames: walk.frames, cut: walk.cut || tree.length > room,
    url: location.href, title: head(document.title, 1 << 16),
  }
}

// The markup comes from an inert copy, since frameworks mirror a field's value into its attribute.
/** @param {string} ref @param {number} room */
api.markup = (ref, room) => {
  const root = ref ? elementOf(ref) : document.documentElement
  if (!root) return ''
  const copy = document.implementation.createHTMLDocument().importNode(root, true)
  /** @param {El} el */
  const inputs = el => [el, ...el.querySelectorAll('input')], copies = inputs(copy)
  inputs(root).forEach((el, i) => isPassword(el) && copies[i].removeAttribute('value'))
  return copy.outerHTML.slice(0, room).toWellFormed()
}
