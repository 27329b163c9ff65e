import { join } from 'node:path'
import { memoize } from '../../../shared/collections.ts'
import { explain } from '../failures.ts'
import { isSpoolLine, OLD_SPOOL_FILE, SPOOL_FILE } from '../sources/status-line/spool.ts'
import { asName, parseObject } from '../sources/values.ts'
import type { Database } from '../store/database.ts'
import { saveSpoolLines } from '../store/status-line.ts'
import { readText, realPath, statOrNull } from './small-files.ts'

export const spoolFiles = (dataDir: string): string[] => [OLD_SPOOL_FILE, SPOOL_FILE].map((name) => join(dataDir, name))

/** The spool is small and storing it twice changes nothing, so it is read whole. Returns whether it had changed. */
export function importSpool(db: Database, dataDir: string, onProblem: (message: string) => void): boolean {
  const files = spoolFiles(dataDir)
  const stamps = files.map(statOrNull).map((stats) => (stats ? `${stats.mtimeMs}:${stats.size}` : ''))
  const known = (db.state<string>('spoolStamp') ?? ' ').split(' ')
  const changed = files.filter((_, index) => stamps[index] !== known[index])
  if (changed.length === 0) return false
  const texts = changed.flatMap((file) => {
    try {
      return readText(file) ?? ''
    } catch (error) {
      onProblem(explain(error, file))
      stamps[files.indexOf(file)] = ''
      return []
    }
  })
  if (texts.length === 0) return false
  const lines = texts.flatMap((text) => text.split('\n').map(parseObject)).filter(isSpoolLine)
  const realFolder = memoize(realPath)
  for (const { sample } of lines) {
    sample.folder = realFolder(sample.folder)
    sample.variable = asName(sample.variable)
  }
  db.write(() => {
    saveSpoolLines(db, lines)
    db.setState('spoolStamp', stamps.join(' '))
  })
  return true
}
