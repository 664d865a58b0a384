/** Runs at start and after every reload, so it must be safe to repeat. */
export function CreateTables() {
  Process("sql.db.Exec", {
    sql: `
      CREATE TABLE IF NOT EXISTS products (
        sku   TEXT PRIMARY KEY,
        name  TEXT NOT NULL,
        cents INTEGER NOT NULL,
        stock INTEGER NOT NULL CHECK (stock >= 0)
      );
      CREATE TABLE IF NOT EXISTS customers (
        id   INTEGER PRIMARY KEY,
        name TEXT NOT NULL
      );
      CREATE TABLE IF NOT EXISTS orders (
        id        INTEGER PRIMARY KEY,
        customer  INTEGER NOT NULL REFERENCES customers,
        sku       TEXT NOT NULL REFERENCES products,
        quantity  INTEGER NOT NULL,
        cents     INTEGER NOT NULL,
        status    TEXT NOT NULL DEFAULT 'reserved',
        placed_at INTEGER NOT NULL
      );
      CREATE INDEX IF NOT EXISTS orders_by_status ON orders (status, placed_at);

      INSERT OR IGNORE INTO products VALUES
        ('mug', 'Café mug', 900, 20),
        ('pot', 'Iron teapot', 4500, 5),
        ('tea', 'Green tea', 650, 100);`,
  })
}
