interface ParallelTask {
  process: string
  args?: unknown[]
  /** In seconds; 30 by default. */
  timeout?: number
}

interface ParallelResult {
  data: any
  index: number
  error?: string
}

/** Runs every task to its end. Those that end after one that `decides` leave their slots blank. */
function runTasks(tasks: ParallelTask[], decides: (result: ParallelResult) => boolean): ParallelResult[] {
  if (!Array.isArray(tasks)) throw new TypeError("expected a list of { process, args }")
  const results: ParallelResult[] = Array.from(tasks, () => ({ data: null, index: 0 }))
  let decided = false
  __parallel(
    Array.from(tasks, (task) => [(task.timeout ?? 0) * 1000, task.process, ...(task.args ?? [])]),
    (index, data, error) => {
      if (decided) return
      results[index] = error ? { data, index, error: error.message } : { data, index }
      decided = decides(results[index])
    },
  )
  return results
}

/** Runs processes in parallel, and returns each one's result or error, in order. */
export function All(tasks: ParallelTask[]): ParallelResult[] {
  return runTasks(tasks, () => false)
}

/** As All, but results that come after the first success that is not null are left out. */
export function Any(tasks: ParallelTask[]): ParallelResult[] {
  return runTasks(tasks, (result) => result.data !== null)
}

/** As All, but results that come after the first are left out. */
export function Race(tasks: ParallelTask[]): ParallelResult[] {
  return runTasks(tasks, () => true)
}
