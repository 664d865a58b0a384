// The page at a frame_url. It follows the canvas, and shows its components or its bundle.
import { draw, node } from './components.js'

/** @typedef {{state_version: number, closed: boolean, state: any}} Update */

const base = location.pathname
const main = document.querySelector('main'), bundle = document.querySelector('iframe')
/** @type {Update | undefined} */
let latest
/** @type {EventSource | undefined} */
let source
let failures = 0, retry = 0

/** @param {string} text */
function status(text, tone = '') {
  document.getElementById('status')?.replaceChildren(node('span', `badge ${tone}`, text))
}

/** @param {string} body an event, as JSON */
async function send(body) {
  const response = await fetch(`${base}/events`, { method: 'POST', body }).catch(() => {
    throw new Error('The gateway cannot be reached. Try again in a moment.')
  })
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).message ?? `The gateway answered ${response.status}.`)
}

function show() {
  if (!latest) return
  if (main) draw(main, latest.state.components ?? [], latest.closed, send)
  bundle?.contentWindow?.postMessage(latest, '*')
}

// Every connection starts with the whole current state, so a break loses nothing.
function connect() {
  source?.close()
  clearTimeout(retry)
  // A browser has few connections to a host, which hidden tabs must not use up.
  if (latest && (latest.closed || document.hidden)) return
  const stream = source = new EventSource(`${base}/updates`)
  stream.addEventListener('message', (message) => {
    failures = 0
    latest = JSON.parse(message.data)
    status(latest?.closed ? 'Closed' : 'Live', latest?.closed ? '' : 'ok')
    if (latest?.closed) stream.close()
    show()
  })
  stream.addEventListener('error', async () => {
    stream.close()
    status('Reconnecting', 'warn')
    const code = (await fetch(base, { method: 'HEAD' }).catch(() => null))?.status
    if (code === 403 || code === 404) status(code === 403 ? 'This link has expired' : 'Deleted', 'bad')
    else if (source === stream) retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 5000))
  })
}

if (bundle) {
  addEventListener('message', async ({ source, data }) => {
    if (source !== bundle.contentWindow) return
    if (data === 'ready') return show()
    if (typeof data?.event !== 'string') return
    const error = await send(data.event).catch((failure) => failure.message)
    bundle.contentWindow?.postMessage({ ack: data.ack, error }, '*')
  })
  // Only now, or its first message could come before anyone listens.
  bundle.src = bundle.dataset.src ?? ''
}
document.addEventListener('visibilitychange', connect)
status('Connecting')
connect()
