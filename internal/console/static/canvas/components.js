// The six components. The gateway has checked their props against components.json.
import { markdown } from '../markdown.js'

/** @typedef {{id: string, type: string, props: any}} Component */
/** @typedef {(body: string) => Promise<void>} Send */

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function node(tag, className, ...children) {
  const element = document.createElement(tag)
  if (className) element.className = className
  element.append(...children)
  return element
}

/** @param {unknown} value */
const textOf = (value) => typeof value === 'string' ? value : value === null || value === undefined ? '' : JSON.stringify(value)

/** @param {{title?: string}} props @param {Node} body */
const card = ({ title }, body) => node('section', 'card', title ? node('h2', '', title) : '', body)

const TONES = new Map([['success', 'ok'], ['warning', 'warn'], ['danger', 'bad'], ['error', 'bad'], ['critical', 'bad'], ['info', 'info'], ['muted', 'muted']])

/** @type {Record<string, (props: any, id: string, send: Send) => HTMLElement>} */
const renderers = {
  text: ({ value, tone }) => node('p', `text ${TONES.get(tone) ?? ''}`, textOf(value)),
  markdown: ({ value }) => markdown(value),
  list: (props) => card(props, node(props.ordered ? 'ol' : 'ul', '', ...props.items.map((/** @type {unknown} */ item) => node('li', '', textOf(item))))),
  table: (props) => card(props, table(props)),
  chart: (props) => card(props, chart(props)),
  form: (props, id, send) => card(props, form(props, id, send)),
}

/** @param {{columns: string[], rows: any[]}} props */
function table({ columns, rows }) {
  const cells = rows.map((row) => Array.isArray(row) ? row : columns.map((column) => row[column]))
  const align = columns.map((_, i) => cells.length && cells.every((row) => typeof (row[i] ?? 0) === 'number') ? 'number' : '')
  const wordy = columns.map((_, i) => cells.some((row) => textOf(row[i]).length > 30) && 'wordy')
  /** @param {string} tag @param {unknown[]} values */
  const line = (tag, values) => node('tr', '', ...columns.map((_, i) => node(tag, wordy[i] || align[i], textOf(values[i]))))
  const body = node('tbody', '', ...cells.map((row) => line('td', row)))
  return node('div', 'scroll', node('table', '', node('thead', '', line('th', columns)), body))
}

/** @param {{series: {label: unknown, value: number}[]}} props */
function chart({ series }) {
  if (!series.length) return node('p', 'empty', 'No data yet.')
  const values = series.map(({ value }) => value)
  const low = Math.min(0, ...values), range = Math.max(0, ...values) - low || 1
  return node('div', 'bars', ...series.flatMap(({ label, value }) => {
    const bar = node('div', value < 0 ? 'bar bad' : 'bar')
    bar.style.marginLeft = `${100 * (Math.min(value, 0) - low) / range}%`
    bar.style.width = `${100 * Math.abs(value) / range}%`
    return [node('span', '', textOf(label)), node('div', '', bar), node('span', 'number', value.toLocaleString(undefined, { maximumSignificantDigits: 15 }))]
  }))
}

/** @param {any} field @returns {HTMLElement & {type: string, value: string}} */
function control(field) {
  if (field.type === 'select') {
    const select = document.createElement('select')
    select.append(new Option(field.placeholder ?? 'Choose…', ''))
    for (const option of field.options) select.append(new Option(option.label ?? option.value ?? option, option.value ?? option))
    select.value = field.default ?? ''
    select.selectedIndex = Math.max(0, select.selectedIndex)
    return select
  }
  const input = Object.assign(document.createElement('input'), { type: field.type ?? 'text', step: 'any', placeholder: field.placeholder ?? '' })
  return Object.assign(input, field.type === 'checkbox' ? { checked: field.default === true } : { value: field.default ?? '' })
}

/** @param {{fields?: any[], buttons?: string[], submitLabel?: string}} props @param {string} id @param {Send} send */
function form({ fields = [], buttons = [], submitLabel }, id, send) {
  const inputs = fields.map((field) => Object.assign(control(field), { name: field.id ?? field.name, required: field.required === true }))
  const labels = inputs.map((input, i) => {
    input.addEventListener('input', () => { input.dataset.edited = '' })
    return node('label', `field ${input.type}`, node('span', '', fields[i].label ?? input.name), input)
  })
  const outcome = node('span', '')
  outcome.role = 'status'
  let sending = false
  /** @param {object} event */
  const post = async (event) => {
    if (sending) return
    sending = true
    outcome.replaceChildren()
    outcome.append(await send(JSON.stringify({ component_id: id, ...event })).then(() => node('span', 'badge ok', 'Sent'), (error) => node('p', 'error', error.message)))
    sending = false
  }
  const others = buttons.map((button) => {
    const element = Object.assign(node('button', '', button), { type: 'button' })
    element.addEventListener('click', () => post({ button }))
    return element
  })
  const submit = fields.length || submitLabel || !buttons.length ? node('button', 'primary', submitLabel || 'Submit') : ''
  const element = node('form', '', node('fieldset', 'stack', ...labels, node('div', 'row', submit, ...others, outcome)))
  element.addEventListener('submit', (event) => {
    event.preventDefault()
    const filled = inputs.filter((input) => input.value !== '' || input.type === 'text')
    const values = filled.map((input) => [input.name, input.type === 'checkbox' ? input.matches(':checked') : input.type === 'number' ? Number(input.value) : input.value])
    void post({ values: Object.fromEntries(values) })
  })
  return element
}

/**
 * Carries what a person has entered over to a form's new version.
 * @param {HTMLElement} from @param {HTMLElement} to
 * @returns {HTMLElement | undefined} what should have the focus
 */
function carry(from, to) {
  /** @param {HTMLElement} root */
  const inputs = (root) => [.../** @type {NodeListOf<HTMLInputElement>} */ (root.querySelectorAll('[name]'))]
  let focus
  for (const old of inputs(from)) {
    const input = inputs(to).find(({ name, type }) => name === old.name && type === old.type)
    if (input && 'edited' in old.dataset) Object.assign(input, { value: old.value, checked: old.checked }).dataset.edited = ''
    if (old === document.activeElement) focus = input
  }
  return focus
}

/** @type {Map<string, {json: string, element: HTMLElement}>} */
let drawn = new Map()

/**
 * Makes root show components. Those that have not changed are left alone.
 * @param {HTMLElement} root @param {Component[]} components @param {boolean} closed @param {Send} send
 */
export function draw(root, components, closed, send) {
  const before = drawn
  let focus = /** @type {HTMLElement | null} */ (document.activeElement)
  drawn = new Map()
  for (const { id, type, props } of components) {
    const json = JSON.stringify([type, props]), old = before.get(id)
    const element = old?.json === json ? old.element : renderers[type](props, id, send)
    if (old && old.element !== element) focus = carry(old.element, element) ?? focus
    element.dataset.id = id
    drawn.set(id, { json, element })
  }
  const wanted = new Set([...drawn.values()].map(({ element }) => element))
  if (!wanted.size) wanted.add(node('p', 'empty', 'Nothing here yet.'))
  for (const child of Array.from(root.children)) if (!wanted.has(/** @type {HTMLElement} */ (child))) child.remove()
  Array.from(wanted).forEach((element, i) => {
    if (root.children[i] !== element) root.insertBefore(element, root.children[i] ?? null)
  })
  for (const fieldset of root.querySelectorAll('fieldset')) fieldset.disabled = closed
  if (focus !== document.activeElement) focus?.focus({ preventScroll: true })
}
