/** Process.stream: yields a process's chunks, and returns its result. Leaving the loop cancels it. */
export async function* __stream(name: string, ...args: unknown[]): AsyncGenerator<unknown, unknown> {
  const [next, cancel] = __open(name, ...args)
  try {
    for (;;) {
      const [value, done] = await next()
      if (done) return value
      yield value
    }
  } finally {
    cancel()
  }
}
