import type { Database } from './database.ts'

export const wasClaimed = (db: Database, id: string): boolean =>
  db.sql('SELECT 1 FROM done_once WHERE id = ?').get(id) !== undefined

/** True the first time only, in any process. It only reads on later calls, so it never waits for a writer. */
export const claimOnce = (db: Database, id: string): boolean =>
  !wasClaimed(db, id) && db.sql('INSERT OR IGNORE INTO done_once VALUES (?)').run(id).changes > 0
