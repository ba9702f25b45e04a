/** The SQLite file behind the embedded store, bus and scheduler. */
import { DatabaseSync } from "node:sqlite";

const FORMAT = 1;

const SCHEMA = `
  CREATE TABLE documents (
    collection TEXT NOT NULL, id TEXT NOT NULL, version TEXT NOT NULL, expire_at INTEGER,
    indexed TEXT NOT NULL, body TEXT NOT NULL,
    PRIMARY KEY (collection, id)
  );
  CREATE INDEX documents_by_expiry ON documents (expire_at) WHERE expire_at IS NOT NULL;

  CREATE TABLE entries (
    collection TEXT NOT NULL, field TEXT NOT NULL, in_list INTEGER NOT NULL, value TEXT NOT NULL, id TEXT NOT NULL,
    PRIMARY KEY (collection, field, in_list, value, id),
    FOREIGN KEY (collection, id) REFERENCES documents ON DELETE CASCADE
  ) WITHOUT ROWID;
  CREATE INDEX entries_by_document ON entries (id, collection);

  -- AUTOINCREMENT never reuses an id, so a late acknowledgement cannot remove a newer item.
  CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT NOT NULL, due INTEGER NOT NULL,
    attempt INTEGER NOT NULL DEFAULT 0, leased INTEGER NOT NULL DEFAULT 0, payload TEXT NOT NULL
  );
  CREATE INDEX items_by_due ON items (queue, due);

  PRAGMA user_version = ${FORMAT};
`;

/** `path` is a file, which is created if need be, or `:memory:`. */
export function openDatabase(path: string): DatabaseSync {
  let database: DatabaseSync | undefined;
  try {
    database = new DatabaseSync(path, { timeout: 5000 });
    prepare(database);
    return database;
  } catch (cause) {
    database?.close();
    throw new Error(`Cannot use the database ${path}: ${(cause as Error).message}`, { cause });
  }
}

function prepare(database: DatabaseSync): void {
  // A commit survives the death of the process without waiting for the disk. A power cut may undo the last few.
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
  // Each checkpoint does wait for it, so they come every 64 MiB and not every 4. The cache is as large.
  database.exec("PRAGMA wal_autocheckpoint = 16384; PRAGMA cache_size = 16384");
  inTransaction(database, () => {
    const format = Number(database.prepare("PRAGMA user_version").get()?.user_version);
    if (format === 0) database.exec(SCHEMA);
    else if (format > FORMAT) {
      throw new Error(`it has format ${format}, and this release reads format ${FORMAT}. Upgrade Cloudtether.`);
    }
  });
}

export function inTransaction<T>(database: DatabaseSync, work: () => T): T {
  database.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    database.exec("COMMIT");
    return result;
  } finally {
    if (database.isTransaction) database.exec("ROLLBACK");
  }
}

/** Gives synchronous work the shape of a port, which rejects instead of throwing. */
export function promised<T>(work: () => T): Promise<T> {
  return new Promise((resolve) => resolve(work()));
}
