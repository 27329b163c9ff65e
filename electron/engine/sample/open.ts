import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { budgetKey, type Budget } from '../../../shared/contract/plan.ts'
import { DAY, HOUR } from '../../../shared/time.ts'
import type { Entry } from '../analysis/entries.ts'
import { namesIn, realPath, statOrNull } from '../ingest/small-files.ts'
import type { SpoolLine } from '../sources/status-line/spool.ts'
import { saveSpoolLines } from '../store/status-line.ts'
import { savePreference } from '../store/preferences.ts'
import { Workspace, type WorkspaceOptions } from '../workspace.ts'
import { SAMPLE_HOME, writeSampleWeek } from './week.ts'

const BUDGET: Budget = { scope: 'day', unit: 'usd', cap: 25 }

/** Each window's length, how soon it resets, and the percent that a dollar uses. */
const WINDOWS = [
  { name: 'five_hour', length: 5 * HOUR, resetsIn: 1.5 * HOUR, rate: 7 },
  { name: 'seven_day', length: 7 * DAY, resetsIn: 2.2 * DAY, rate: 2.1 },
]

/** What the status line would have reported, had the sample's requests been real. */
function readingsFor(entries: Entry[], folder: string, now: number): SpoolLine[] {
  const used = new Map<string, number>()
  return entries
    .sort((a, b) => a.at - b.at)
    .map(({ at, costUsd }, index) => {
      const windows = WINDOWS.map(({ name, length, resetsIn, rate }) => {
        const resetsAt = Math.round(now + resetsIn - Math.floor((now + resetsIn - at) / length) * length)
        const percent = Math.min(100, (used.get(name + resetsAt) ?? 0) + (costUsd ?? 0) * rate)
        used.set(name + resetsAt, percent)
        return { name, usedPercent: Math.round(percent * 10) / 10, resetsAt }
      })
      return { at: at + index, sample: { session: 'sample', folder, apiMs: index, windows, variable: null } }
    })
}

/** A fresh sample in a folder and database of its own. Nothing in it touches the user's history or files. */
export async function openSample({ dataDir, outDir }: WorkspaceOptions): Promise<Workspace> {
  const now = Date.now()
  const samples = join(dataDir, 'samples')
  mkdirSync(samples, { recursive: true, mode: 0o700 })
  for (const old of namesIn(samples).map((name) => join(samples, name))) {
    if ((statOrNull(old)?.mtimeMs ?? now) < now - DAY) rmSync(old, { recursive: true, force: true })
  }
  const folder = realPath(mkdtempSync(join(samples, 'week-')))
  const claudeDir = join(folder, '.claude')
  writeSampleWeek(folder, now)

  const workspace = new Workspace({ dataDir: folder, outDir, claudeDirs: [claudeDir], sample: true })
  const { db } = workspace
  savePreference(db, { kind: 'pathMap', key: SAMPLE_HOME, value: folder })
  savePreference(db, { kind: 'budget', key: budgetKey(BUDGET), value: BUDGET })
  await workspace.catchUp()
  const entries = workspace.read(({ families }) => families.flatMap((family) => family.entries))
  db.write(() => saveSpoolLines(db, readingsFor(entries, claudeDir, now)))
  return workspace
}
