// Markdown to DOM. No text is ever parsed as HTML, and nothing is loaded: an image becomes a link.

const MAX_DEPTH = 8
const FENCE = /^ {0,3}(`{3,}|~{3,}(?!~))[^`]*$/
const HEADING = /^ {0,3}(#{1,6}) +(.*)$/
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/
const QUOTE = /^ {0,3}> ?/
const ITEM = /^( {0,3})(?:[-*+]|(\d{1,9})[.)]) +/
// Every span is bounded, so that unclosed marks cost linear time.
const SPAN = new RegExp([
  /\\(?<escaped>[!-/:-@[-`{-~])/,
  /(?<ticks>`{1,3})(?<code>[^`].{0,1000}?)\k<ticks>/,
  /!?\[(?<label>[^[\]]{0,500})\]\((?<href>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})\)/,
  /(?<url>https?:\/\/[^\s<>]{0,2000}[^\s<>.,:;!?)'"*])/,
  /(?<bold>\*\*|\b__)(?<strong>\S.{0,1000}?)\k<bold>(?![*_])/,
  /~~(?<del>\S.{0,1000}?)~~/,
  /\*(?<em>[^\s*][^*]{0,1000})(?<!\s)\*/,
  /\b_(?<low>[^\s_][^_]{0,1000})_\b/,
].map((part) => part.source).join('|'), 'gs')

/**
 * Renders headings, paragraphs, lists, quotes, code, tables, emphasis and links.
 * @param {string} text
 * @returns {HTMLElement} a div of the class `markdown`
 */
export function markdown(text) {
  const root = element('div', blocks(text.replace(/^\uFEFF/, '').split(/\r\n?|[\n\u2028\u2029]/), 0))
  root.className = 'markdown'
  return root
}

/** @param {string} tag @param {(Node | string)[]} children */
function element(tag, children) {
  const node = document.createElement(tag)
  for (const child of children) node.append(child)
  return node
}

/** @param {string[]} lines @param {number} depth @returns {HTMLElement[]} */
function blocks(lines, depth) {
  if (depth > MAX_DEPTH) return [element('p', [lines.join('\n')])]
  const out = []
  let at = 0
  /** @param {(line: string) => unknown} belongs */
  const take = (belongs) => {
    const from = at
    while (at < lines.length && belongs(lines[at])) at++
    return lines.slice(from, at)
  }
  const atTable = () => lines[at].includes('|') && lines[at + 1]?.includes('|') && cells(lines[at + 1]).every((cell) => /^:?-+:?$/.test(cell))
  while (at < lines.length) {
    const line = lines[at]
    const fence = FENCE.exec(line), heading = HEADING.exec(line), first = ITEM.exec(line)
    if (!line.trim()) {
      at++
    } else if (fence) {
      at++
      out.push(element('pre', [element('code', [take((next) => !next.trimStart().startsWith(fence[1])).join('\n')])]))
      at++
    } else if (heading || RULE.test(line)) {
      out.push(heading ? element(`h${heading[1].length}`, spans(heading[2])) : element('hr', []))
      at++
    } else if (QUOTE.test(line)) {
      out.push(element('blockquote', blocks(take((next) => QUOTE.test(next)).map((next) => next.replace(QUOTE, '')), depth + 1)))
    } else if (first) {
      const list = element(first[2] ? 'ol' : 'ul', [])
      if (first[2]) list.setAttribute('start', first[2])
      for (let item; (item = ITEM.exec(lines[at] ?? '')) && !item[2] === !first[2];) {
        const width = item[0].length, indent = ' '.repeat(item[1].length + 2)
        const head = lines[at++].slice(width)
        const rest = take((next) => !next.trim() || next.startsWith(indent)).map((next) => next.slice(Math.min(width, next.search(/\S|$/))))
        list.append(element('li', blocks([head, ...rest], depth + 1)))
      }
      out.push(list)
    } else if (atTable()) {
      at += 2
      /** @param {string} tag @param {string} text */
      const row = (tag, text) => element('tr', cells(text).map((cell) => element(tag, spans(cell))))
      const body = take((next) => next.includes('|')).map((next) => row('td', next))
      out.push(element('table', [element('thead', [row('th', line)]), element('tbody', body)]))
    } else {
      at++
      const rest = take((next) => next.trim() && !atTable() && ![FENCE, HEADING, RULE, QUOTE, ITEM].some((start) => start.test(next)))
      out.push(element('p', spans([line, ...rest].join('\n'))))
    }
  }
  return out
}

/** @param {string} line */
function cells(line) {
  return line.trim().replace(/^\||\|$/g, '').split(/(?<!\\)\|/).map((cell) => cell.trim())
}

/** @param {string} text @returns {(Node | string)[]} */
function spans(text, depth = 0) {
  if (depth > MAX_DEPTH) return [text]
  const out = []
  let at = 0
  for (const match of text.matchAll(SPAN)) {
    const { escaped, code, label, href, url, strong, del, em, low } = match.groups ?? {}
    out.push(text.slice(at, match.index))
    at = match.index + match[0].length
    if (escaped) out.push(escaped)
    else if (code) out.push(element('code', [code]))
    else if (href || url) out.push(link(href ?? url, label ? spans(label, depth + 1) : [href ?? url]) ?? match[0])
    else out.push(element(strong ? 'strong' : del ? 'del' : 'em', spans(strong ?? del ?? em ?? low, depth + 1)))
  }
  return [...out, text.slice(at)]
}

/** @param {string} href @param {(Node | string)[]} children */
function link(href, children) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return null
  return Object.assign(element('a', children), { href, title: href, target: '_blank', rel: 'noopener noreferrer' })
}
