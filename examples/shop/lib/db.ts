// Helpers live outside scripts/, so that they are not processes.

/** Runs one statement and returns its rows. Values go in as $1, $2 and so on, never in the text. */
export function query<Row>(sql: string, ...params: unknown[]): Row[] {
  return Process("sql.db.Query", { sql, params }).rows as Row[]
}
