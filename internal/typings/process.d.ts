/** What Run makes of a function's result: a promise is awaited, and a generator gathered. */
type ProcessResult<R> = 0 extends 1 & R
  ? any
  : Awaited<R> extends Generator<infer Item, infer Last, any> | AsyncGenerator<infer Item, infer Last, any>
    ? unknown extends Last ? Item[] : [Last] extends [void] ? Item[] : Last
    : [Awaited<R>] extends [void] ? null : Awaited<R>

type ProcessChunk<R> = Awaited<R> extends Generator<infer Item, any, any> | AsyncGenerator<infer Item, any, any> ? Item : any

/** A known name, or a string that is not known until the script runs. A misspelt literal is neither. */
type ProcessName<N> = N extends keyof Processes ? N : string extends N ? N : keyof Processes

type ProcessArgs<N> = N extends keyof Processes ? Parameters<Processes[N]> : unknown[]
type ProcessReturn<N> = N extends keyof Processes ? ReturnType<Processes[N]> : any

declare const Process: {
  /** Calls a process and returns its result, or throws an Exception. */
  <N extends string>(name: ProcessName<N>, ...args: ProcessArgs<N>): ProcessResult<ProcessReturn<N>>
  /** Starts a process, so that several can run at once. */
  async<N extends string>(name: ProcessName<N>, ...args: ProcessArgs<N>): Promise<ProcessResult<ProcessReturn<N>>>
  /** Yields a process's chunks as they come. Leaving the loop cancels it. */
  stream<N extends string>(name: ProcessName<N>, ...args: ProcessArgs<N>): AsyncGenerator<ProcessChunk<ProcessReturn<N>>>
}

declare function setTimeout<Args extends unknown[]>(callback: (...args: Args) => void, ms?: number, ...args: Args): number
/** For `new Promise((resolve) => setTimeout(resolve, ms))`, whose callback gets no argument. */
declare function setTimeout(callback: (nothing: void) => void, ms?: number): number
declare function setInterval<Args extends unknown[]>(callback: (...args: Args) => void, ms?: number, ...args: Args): number
declare function clearTimeout(id?: number): void
declare function clearInterval(id?: number): void
