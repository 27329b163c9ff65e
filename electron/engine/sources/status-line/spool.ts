import { asLevel, type Level } from '../../../../shared/effort.ts'
import { asName, asObject, asPath, type Loose } from '../values.ts'

export const SPOOL_FILE = 'status-line.jsonl'
export const OLD_SPOOL_FILE = 'status-line.old.jsonl'

export interface WindowFigure {
  name: string
  usedPercent: number
  resetsAt: number
}

/** The part of a status line payload that is kept. It changes only when the session has heard from the API. */
export interface SpoolSample {
  session: string
  folder: string
  apiMs: number
  windows: WindowFigure[]
  /** CLAUDE_CODE_EFFORT_LEVEL as the status line inherited it from Claude Code. */
  variable: string | null
}

export interface SpoolLine {
  at: number
  sample: SpoolSample
}

/** No window is longer than a month; a reset further off than this is a value in the wrong unit. */
const FURTHEST_RESET_MS = 40 * 86_400_000
/** Use can run a little past a limit. Far past it, the field holds something else. */
const HIGHEST_PERCENT = 150

function windowsOf(limits: Loose, now: number): WindowFigure[] {
  return Object.entries(limits)
    .slice(0, 12)
    .flatMap(([name, figures]) => {
      const { used_percentage: used, resets_at: resets } = asObject(figures)
      if (!/^\w{1,40}$/.test(name) || typeof used !== 'number' || typeof resets !== 'number') return []
      const isSane = used >= 0 && used <= HIGHEST_PERCENT && Math.abs(resets * 1000 - now) < FURTHEST_RESET_MS
      return isSane ? [{ name, usedPercent: Math.min(100, used), resetsAt: Math.round(resets * 1000) }] : []
    })
}

export function sampleOf(payload: Loose, variable: string | undefined, now: number): SpoolSample {
  const transcript = asPath(payload.transcript_path) ?? ''
  const apiMs = asObject(payload.cost).total_api_duration_ms
  return {
    session: asName(payload.session_id) ?? '',
    folder: /^(.*)[\\/]projects[\\/]/.exec(transcript)?.[1] ?? '',
    apiMs: typeof apiMs === 'number' ? apiMs : 0,
    // A session that has had no reply can only be repeating another's figures.
    windows: apiMs === 0 ? [] : windowsOf(asObject(payload.rate_limits), now),
    variable: variable && /^\w{1,12}$/.test(variable) ? variable : null,
  }
}

export function isSpoolLine(line: Loose | null): line is Loose & SpoolLine {
  const { session, folder, apiMs, windows } = asObject(line?.sample)
  const isFigure = ({ name, usedPercent, resetsAt }: Loose): boolean =>
    typeof name === 'string' && typeof usedPercent === 'number' && Number.isSafeInteger(resetsAt)
  return (
    Number.isSafeInteger(line?.at) &&
    typeof session === 'string' &&
    typeof folder === 'string' &&
    typeof apiMs === 'number' &&
    Array.isArray(windows) &&
    windows.map(asObject).every(isFigure)
  )
}

export const effortOf = (payload: Loose): Level | null => asLevel(asObject(payload.effort).level)
