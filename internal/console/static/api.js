// The console's way to the gateway: POST /v1/run/{process}, as for any other client.

/** Where the half of the credential that the cookie lacks is kept. */
export const KEY = "yaogate.key";

/** A failed call. `status` is the HTTP status, or 0 if the gateway was not reached. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * `raw` gives JSON as text, in which big integers and the order of keys survive.
 * @typedef {{signal?: AbortSignal, raw?: boolean}} Options
 */

/** @param {string} path @param {string} body @param {string} accept @param {AbortSignal} [signal] */
async function post(path, body, accept, signal) {
  const headers = { Accept: accept, "Content-Type": "application/json", "X-Yaogate-Console": localStorage.getItem(KEY) ?? "none" };
  const response = await fetch(path, { method: "POST", headers, body, signal }).catch(() => {
    throw signal?.aborted ? signal.reason : new ApiError(0, "The gateway cannot be reached. Is it running?");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  // A script may throw a 401 of its own, so the shell checks before it signs out.
  if (response.status === 401 && path !== "/v1/run/system.Info") dispatchEvent(new Event("unauthenticated"));
  throw new ApiError(response.status, failure.message ?? `The gateway answered ${response.status}.`);
}

/** @param {string} name @param {unknown} args @param {string} accept @param {AbortSignal} [signal] */
const call = (name, args, accept, signal) =>
  post(`/v1/run/${encodeURIComponent(name)}`, typeof args === "string" ? args : JSON.stringify(args), accept, signal);

/**
 * Calls a process. `args` is its input object, a list of arguments, or either as JSON text.
 * @param {string} name @param {unknown} [args] @param {Options} [options] @returns {Promise<any>}
 */
export async function run(name, args = [], { signal, raw } = {}) {
  const response = await call(name, args, "application/json", signal);
  return raw ? response.text() : response.json();
}

/**
 * Calls a list process page by page, and returns all that it has under `key`.
 * @param {string} name @param {string} key @param {object} [input] @param {Options} [options] @returns {Promise<any[]>}
 */
export async function all(name, key, input = {}, options = {}) {
  const items = [];
  let after;
  do {
    const page = await run(name, { limit: 1000, ...input, after }, options);
    items.push(...page[key]);
    after = page.next_after;
  } while (after);
  return items;
}

/**
 * Streams a call once, and returns its result.
 * @param {string} name @param {unknown} args @param {(chunk: any) => void} onChunk @param {Options} [options] @returns {Promise<any>}
 */
export async function stream(name, args, onChunk, { signal, raw } = {}) {
  const response = await call(name, args, "text/event-stream", signal);
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let rest = ""; ; ) {
      const { value } = await reader.read().catch(() => ({ value: undefined }));
      signal?.throwIfAborted();
      if (value === undefined) throw new ApiError(0, "The connection to the gateway was lost.");
      const events = (rest + value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const [, kind, text] = /^(?:event: (\w+)\n)?data: (.*)$/s.exec(event) ?? [];
        if (text === undefined) continue;
        const data = raw && kind !== "error" ? text : JSON.parse(text);
        if (kind === "error" && data.code === 401) dispatchEvent(new Event("unauthenticated"));
        if (kind === "error") throw new ApiError(data.code, data.message);
        if (kind === "done") return data;
        onChunk(data);
      }
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * Streams a call that is safe to repeat, and makes it again when the connection is lost or
 * its deadline passes. `args` is asked each time, so that it can say where to go on from.
 * It pauses while the tab is hidden: a browser has few connections for all of an origin's tabs.
 * It returns the call's result, or nothing once `signal` ends.
 * @param {string} name @param {() => unknown} args @param {(chunk: any) => void} onChunk
 * @param {Options & {signal: AbortSignal, onRetry?: (error: ApiError) => void}} options @returns {Promise<any>}
 */
export async function watch(name, args, onChunk, options) {
  for (let wait = 250; !options.signal.aborted; wait = Math.min(wait * 2, 5000)) {
    const turn = new AbortController(), signal = AbortSignal.any([options.signal, turn.signal]);
    document.addEventListener("visibilitychange", () => turn.abort(), { signal });
    try {
      if (document.hidden) await new Promise((_, reject) => signal.addEventListener("abort", reject));
      return await stream(name, args(), (chunk) => ((wait = 250), onChunk(chunk)), { ...options, signal });
    } catch (error) {
      if (signal.aborted) continue;
      if (!(error instanceof ApiError && [0, 408, 429, 499, 502, 503, 504].includes(error.status))) throw error;
      options.onRetry?.(error);
    } finally {
      turn.abort();
    }
    await sleep(wait);
  }
}

/** @param {number} ms @returns {Promise<void>} */
export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

/** Trades the code of a sign-in link for the cookie and its key. @param {string} code */
export async function signIn(code) {
  const response = await post("/console/sign-in", JSON.stringify({ code }), "application/json");
  localStorage.setItem(KEY, (await response.json()).key);
}
