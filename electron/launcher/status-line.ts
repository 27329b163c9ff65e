import {
  appendFileSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  writeSync,
} from 'node:fs'
import { join } from 'node:path'
import { plainText } from '../../shared/plain-text.ts'
import {
  effortOf,
  OLD_SPOOL_FILE,
  sampleOf,
  SPOOL_FILE,
  type SpoolSample,
} from '../engine/sources/status-line/spool.ts'
import { asName, asObject, asPath, decode, parseObject, type Loose } from '../engine/sources/values.ts'
import { dataDirIn, optionIn } from './options.ts'

/** Two files of this size hold some 8,000 replies, and are all that is kept while the app stays closed. */
const SPOOL_BYTES = 1024 * 1024
const TAIL_BYTES = 32 * 1024
const SHORT_NAMES: Record<string, string> = { five_hour: '5h', seven_day: 'week' }

function keep(sample: SpoolSample, payload: Loose, dataDir: string): void {
  if (sample.windows.length === 0 && !sample.variable) return
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const file = join(dataDir, SPOOL_FILE)
  const descriptor = openSync(file, 'a+', 0o600)
  const { size } = fstatSync(descriptor)
  const buffer = Buffer.allocUnsafe(TAIL_BYTES)
  const tail = buffer.toString('utf8', 0, readSync(descriptor, buffer, 0, TAIL_BYTES, Math.max(0, size - TAIL_BYTES)))
  closeSync(descriptor)
  const text = JSON.stringify(sample)
  if (tail.includes(text)) return

  // The first payload of a session that was idle before it was connected is as old as its last reply.
  const isFirst = !tail.includes(`"session":${JSON.stringify(sample.session)}`)
  const repliedAt = isFirst
    ? statSync(asPath(payload.transcript_path) ?? '', { throwIfNoEntry: false })?.mtimeMs
    : undefined
  const at = Math.floor(Math.min(Date.now(), repliedAt ?? Infinity))
  if (size > SPOOL_BYTES) renameSync(file, join(dataDir, OLD_SPOOL_FILE))
  appendFileSync(file, `${tail && !tail.endsWith('\n') ? '\n' : ''}{"at":${at},"sample":${text}}\n`, { mode: 0o600 })
}

function lineFor(payload: Loose, { windows }: SpoolSample): string {
  const model = asObject(payload.model)
  const cost = asObject(payload.cost).total_cost_usd
  const parts = [
    asName(model.display_name) ?? asName(model.id),
    effortOf(payload),
    ...windows.map(({ name, usedPercent }) => `${SHORT_NAMES[name] ?? name} ${Math.round(usedPercent)}%`),
    typeof cost === 'number' && `$${cost.toFixed(2)}`,
  ]
  return plainText(parts.filter(Boolean).join(' · ')) || 'Effortscope'
}

function attempt<T>(step: () => T): T | undefined {
  try {
    return step()
  } catch {
    // Claude Code shows nothing for a status line that fails, so no step may stop the next.
    return undefined
  }
}

/** Keeps the payload's plan figures, then prints our line, or runs the user's own command on the same input. */
export function runStatusLine(args: string[]): void {
  const input = attempt(() => readFileSync(0)) ?? Buffer.alloc(0)
  const payload = parseObject(decode(input)) ?? {}
  const sample = sampleOf(payload, process.env.CLAUDE_CODE_EFFORT_LEVEL, Date.now())
  const theirs = optionIn(args, '--then')
  attempt(() => keep(sample, payload, dataDirIn(args)))
  attempt(() => {
    if (!theirs) return writeSync(1, `${lineFor(payload, sample)}\n`)
    const shell = process.platform === 'win32' ? (process.env.SHELL ?? true) : true
    return (require('node:child_process') as typeof import('node:child_process')).spawnSync(theirs, {
      shell,
      input,
      stdio: ['pipe', 'inherit', 'inherit'],
      windowsHide: true,
    })
  })
}
