import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import week from '../../../resources/sample-week.json' with { type: 'json' }
import type { Level } from '../../../shared/effort.ts'
import { DAY, HOUR, MINUTE } from '../../../shared/time.ts'
import { seededRandom, SessionLog, type Random } from './session-log.ts'

/** The sample's logs name this home folder, and a path mapping leads from it to the sample's own files. */
export const SAMPLE_HOME = '/home/sample'

interface SampleStage {
  name: string
  /** One build and one check each: the build's level, and the failures that the check found. */
  rounds: [Level, number][]
  causes?: string[]
}

interface SampleSession {
  project: string
  title: string
  hoursAgo: number
  stages?: SampleStage[]
  /** The level that checkers really ran at, where a cap held them. */
  checkedAt?: Level
  explores?: string[]
  mainTurns?: [Level, number][]
  ships?: boolean
  running?: string
}

function writeStage(
  log: SessionLog,
  { name, rounds, causes = [] }: SampleStage,
  checkedAt: Level,
  random: Random,
): void {
  for (const [index, [level, failures]] of rounds.entries()) {
    log.launch({
      type: 'loop-builder',
      description: `${index === 0 ? 'Build' : 'Fix'} ${name.toLowerCase()}`,
      ran: level,
      callEffort: level === 'low' ? undefined : level,
      turns: random(11, 22),
      tool: 'Edit',
      report: `The practice cases pass.\n\nStage: ${name}\nEffort: ${level}`,
    })
    const cause = causes[index] ? `Root cause: ${causes[index]}\n` : ''
    const report = `${cause}Stage: ${name}\nVerdict: ${failures ? 'FAIL' : 'PASS'}\nFailures: ${failures}\nEffort: high`
    log.launch({
      type: 'loop-checker',
      description: `Check ${name.toLowerCase()}`,
      ran: checkedAt,
      turns: random(7, 15),
      tool: 'Read',
      report,
    })
    log.at += random(2, 9) * MINUTE
  }
}

function writeSession(session: SampleSession, now: number, random: Random): SessionLog {
  const log = new SessionLog(
    `${SAMPLE_HOME}/code/${session.project}`,
    session.title,
    now - session.hoursAgo * HOUR,
    random,
  )
  log.work(log.main, random(3, 8), 'Read')
  for (const description of session.explores ?? []) {
    log.launch({
      type: 'Explore',
      description,
      model: 'claude-sonnet-5-6',
      ran: 'medium',
      turns: random(6, 14),
      tool: 'Read',
      report: 'Here is what I found.',
    })
  }
  for (const [level, turns] of session.mainTurns ?? []) {
    log.main.effort = level
    log.work(log.main, turns, 'Edit')
  }
  for (const stage of session.stages ?? []) writeStage(log, stage, session.checkedAt ?? 'high', random)
  if (session.ships) log.answerTool(log.main, log.useTool(log.main, 'Bash', { command: 'git push' }))
  if (session.running) {
    log.at = Math.max(log.at, now - 100_000)
    log.launch({
      type: 'loop-builder',
      description: session.running,
      ran: 'medium',
      callEffort: 'medium',
      turns: 3,
      tool: 'Edit',
      report: null,
    })
  }
  return log
}

/** An invented week of work that ends at `now`, as a home folder with a Claude folder and three projects. */
export function writeSampleWeek(home: string, now: number): void {
  const longAgo = new Date(now - 30 * DAY)
  for (const [name, lines] of Object.entries(week.files)) {
    const path = join(home, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, `${lines.join('\n')}\n`)
    utimesSync(path, longAgo, longAgo)
  }
  const random = seededRandom(20_270_104)
  for (const session of week.sessions as SampleSession[]) writeSession(session, now, random).save(join(home, '.claude'))
}
