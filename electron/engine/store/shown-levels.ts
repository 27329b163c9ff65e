import type { TaskRow } from '../../../shared/contract/audit.ts'
import type { Level } from '../../../shared/effort.ts'
import type { Database } from './database.ts'

/** A row with no level, such as one under "Earlier in this session", does not erase a level seen before. */
export function saveShown(db: Database, helperKey: string, { description, status, model, shown }: TaskRow): void {
  db.sql(
    `INSERT INTO shown_levels VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
       status = ifnull(excluded.status, status), model = ifnull(excluded.model, model), level = ifnull(excluded.level, level)`,
  ).run(helperKey, description, status, model, shown)
}

export const shownLevels = (db: Database): Map<string, Level> =>
  new Map(db.sql<[string, Level]>('SELECT helper_key, level FROM shown_levels WHERE level IS NOT NULL').raw().all())
