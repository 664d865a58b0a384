interface AbortEvent {
  type: "abort"
  target: AbortSignal
}
type AbortListener = ((event: AbortEvent) => void) | { handleEvent(event: AbortEvent): void }

/** An error that is told apart by its name, such as AbortError or TimeoutError. */
export class DOMException extends Error {
  constructor(message: string = "", name: string = "Error") {
    super(message)
    this.name = name
  }
}

let abort: (signal: AbortSignal, reason: unknown) => void

/** Tells fetch, or any listener, to give up. */
export class AbortSignal {
  #aborted = false
  #reason: unknown
  #listeners = new Set<AbortListener>()
  /** The signals that AbortSignal.any made of this one. */
  #followers: AbortSignal[] = []
  onabort: ((event: AbortEvent) => void) | null = null

  static {
    abort = (first, reason = new DOMException("This operation was aborted", "AbortError")) => {
      // All are marked before any listener runs.
      const marked: AbortSignal[] = []
      const mark = (signal: AbortSignal): void => {
        if (signal.#aborted) return
        signal.#aborted = true
        signal.#reason = reason
        marked.push(signal)
        signal.#followers.forEach(mark)
      }
      mark(first)
      for (const signal of marked) signal.#dispatch()
    }
  }

  /** Returns a signal that has aborted already. */
  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal()
    abort(signal, reason)
    return signal
  }

  /** Returns a signal that aborts with a TimeoutError after `ms`. */
  static timeout(ms: number): AbortSignal {
    if (typeof ms !== "number" || !(ms >= 0)) throw new TypeError("AbortSignal.timeout needs a number of milliseconds")
    const signal = new AbortSignal()
    setTimeout(() => abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError")), ms)
    return signal
  }

  /** Returns a signal that aborts with the first of `signals`. */
  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal()
    for (const source of signals) {
      if (source.#aborted) abort(signal, source.#reason)
      else source.#followers.push(signal)
    }
    return signal
  }

  get aborted(): boolean {
    return this.#aborted
  }

  get reason(): any {
    return this.#reason
  }

  throwIfAborted(): void {
    if (this.#aborted) throw this.#reason
  }

  addEventListener(type: "abort", listener: AbortListener, options?: boolean | { once?: boolean; signal?: AbortSignal }): void {
    const until = typeof options === "object" ? options?.signal : undefined
    if (type !== "abort" || !listener || this.#aborted || until?.aborted) return
    this.#listeners.add(listener)
    until?.addEventListener("abort", () => this.#listeners.delete(listener))
  }

  removeEventListener(type: "abort", listener: AbortListener): void {
    if (type === "abort") this.#listeners.delete(listener)
  }

  #dispatch(): void {
    const event: AbortEvent = { type: "abort", target: this }
    if (this.onabort) this.#listeners.add((e) => this.onabort?.(e))
    for (const listener of this.#listeners) {
      try {
        if (typeof listener === "function") listener.call(this, event)
        else listener.handleEvent(event)
      } catch (error) {
        // The others still run, and the call fails as for any unhandled rejection.
        void Promise.reject(error)
      }
    }
    this.#listeners.clear()
  }

  get [Symbol.toStringTag](): string {
    return "AbortSignal"
  }
}

/** Aborts its signal on request. */
export class AbortController {
  readonly signal: AbortSignal = new AbortSignal()

  abort(reason?: unknown): void {
    abort(this.signal, reason)
  }
}
