import type { PreferenceEdit, Preferences } from '../../../shared/contract/preferences.ts'
import type { Database } from './database.ts'

export function loadPreferences(db: Database): Preferences {
  const byKind: Record<string, [string, unknown][]> = {}
  for (const [kind, key, value] of db
    .sql<[string, string, string]>('SELECT kind, key, value FROM preferences ORDER BY rowid')
    .raw()
    .all()) {
    ;(byKind[kind] ??= []).push([key, JSON.parse(value)])
  }
  return byKind as Preferences
}

/** Returns the edit that undoes this one. */
export function savePreference(db: Database, { kind, key, value }: PreferenceEdit): PreferenceEdit {
  return db.write(() => {
    const before = db.sql<string>('SELECT value FROM preferences WHERE kind = ? AND key = ?').pluck().get(kind, key)
    if (value === null) db.sql('DELETE FROM preferences WHERE kind = ? AND key = ?').run(kind, key)
    else
      db.sql('INSERT INTO preferences VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value').run(
        kind,
        key,
        JSON.stringify(value),
      )
    db.touchContext()
    return { kind, key, value: JSON.parse(before ?? 'null') } as PreferenceEdit
  })
}
