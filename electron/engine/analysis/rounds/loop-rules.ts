import { homedir } from 'node:os'
import type { BreachRule, Flag, WarningRule } from '../../../../shared/contract/work.ts'
import { rank } from '../../../../shared/effort.ts'
import { baseName } from '../../../../shared/format.ts'
import { iso } from '../../../../shared/time.ts'
import { below } from '../../locations.ts'
import { isLoopType } from '../../sources/text/role-cue.ts'
import { HOLDOUT_FILE } from '../../sources/text/vocabulary.ts'
import type { Context } from '../context.ts'
import type { Work } from '../digest/records.ts'
import type { Session } from '../entries.ts'
import type { AuditedHelper, Run, StageWork } from '../work.ts'
import { checkingsOf, inOrder, isBuild, isCheck } from './checks.ts'
import { fitsPattern } from './wildcard.ts'

const STALL_LENGTH = 3

export function isLoop({ hasLoopMarker, helpers, failedCalls }: Work, sessions: Session[], context: Context): boolean {
  if (sessions[0]?.isWorca) return false
  return (
    hasLoopMarker ||
    [...helpers, ...failedCalls].some(({ type }) => isLoopType(type)) ||
    sessions.some(({ project }) => context.get('loopProject', project))
  )
}

const nameOf = ({ round }: Run): string => `"${round.description ?? round.helperId}"`

function flagOn<Rule>(rule: Rule, { round, stageId }: Run, evidence: string): Flag<Rule> {
  return {
    rule,
    helperId: round.helperId,
    helperKey: round.helperKey,
    sessionId: round.sessionId,
    stageId: stageId!,
    at: round.startedAt,
    evidence,
  }
}

function holdoutRead(run: Run, context: Context): string | undefined {
  const patterns = [HOLDOUT_FILE, ...(context.preferences.holdoutPattern ?? []).map(([pattern]) => pattern)]
  // A shell may have moved into the folder first.
  const path = run.record.reads.find(
    (read) =>
      read === baseName(HOLDOUT_FILE) ||
      patterns.some((pattern) =>
        [pattern, `*/${pattern}`].some((form) => fitsPattern(form, read.replaceAll('\\', '/'))),
      ),
  )
  if (!path) return undefined
  const inHome = below(homedir(), path)
  return (
    below(run.helper.session.cwd ?? '', path) ??
    (inHome ? `~/${inHome}` : /^([\\/]|\w:)/.test(path) ? baseName(path) : path)
  )
}

/** A checker that only answers a question about its report has not run another round. */
const judgesAgain = (run: Run): boolean =>
  isCheck(run) && (run.round.verdict !== null || run.record.cue?.role === 'verify')

function helperBreaches({ runs }: AuditedHelper, context: Context): Flag<BreachRule>[] {
  const checkAfter = (fits: (run: Run) => boolean): Run | undefined => {
    const index = runs.findIndex(fits)
    return index < 0 ? undefined : runs.slice(index + 1).find(judgesAgain)
  }
  const reused = checkAfter((run) => isCheck(run) && run.round.verdict !== null)
  const selfCheck = checkAfter(isBuild)
  const reader = runs.find((run) => isBuild(run) && holdoutRead(run, context))
  return [
    reused &&
      flagOn(
        'checker-reused' as const,
        reused,
        `The checker ${nameOf(reused)} was resumed for another round after it gave a verdict.`,
      ),
    selfCheck &&
      flagOn(
        'builder-checked' as const,
        selfCheck,
        `The builder ${nameOf(selfCheck)} was resumed to check its own work.`,
      ),
    reader &&
      flagOn(
        'builder-read-holdout' as const,
        reader,
        `The builder ${nameOf(reader)} read ${holdoutRead(reader, context)}.`,
      ),
  ].filter((flag) => flag !== undefined)
}

/** By its own stage's checks; with none, by a review that belongs to no other build, such as one of the whole branch. */
function hasPassed(build: Run, by: number, runs: Run[]): boolean {
  const checks = runs.filter(
    (run) => isCheck(run) && run.round.verdict && run.record.at >= build.record.at && run.record.endedAt <= by,
  )
  const own = checks.filter(({ stageId }) => stageId === build.stageId)
  const built = new Set(runs.filter(isBuild).map(({ stageId }) => stageId))
  const reviews = own.length > 0 ? own : checks.filter(({ stageId }) => !built.has(stageId))
  return checkingsOf(reviews).some(({ verdict }) => verdict === 'pass')
}

export function findBreaches(
  helpers: AuditedHelper[],
  ships: Work['ships'],
  sessions: Session[],
  context: Context,
): Flag<BreachRule>[] {
  const runs = inOrder(helpers.flatMap((helper) => helper.runs))
  const flagged = new Set<Run>()
  const shipped = ships.flatMap(({ at, session, helperKey, action }): Flag<BreachRule>[] => {
    const build = runs.findLast((run) => isBuild(run) && run.stageId && run.record.at <= at)
    if (!build || flagged.has(build) || hasPassed(build, at, runs)) return []
    // A push and the pull request that follows it ship the same build once.
    flagged.add(build)
    const helperId = helpers.find(({ view }) => view.key === helperKey)?.view.id ?? null
    const evidence = `${action} succeeded while the latest build, ${nameOf(build)}, had no PASS after it.`
    return [
      {
        rule: 'shipped-unverified',
        helperId,
        helperKey,
        sessionId: sessions[session]!.id,
        stageId: build.stageId!,
        at: iso(at),
        evidence,
      },
    ]
  })
  return [...helpers.flatMap((helper) => helperBreaches(helper, context)), ...shipped]
}

export function findWarnings({ runs, name }: StageWork): Flag<WarningRule>[] {
  const warnings: Flag<WarningRule>[] = []
  let failures = 0
  for (const { runs: checks, verdict } of checkingsOf(runs)) {
    if (verdict) failures = verdict === 'fail' ? failures + 1 : 0
    if (verdict === 'fail' && failures === STALL_LENGTH) {
      const advice = 'Before another build, sort each failure: bad test, bad grader, flaky environment or real bug.'
      warnings.push(flagOn('stall', checks.at(-1)!, `"${name}" failed three checks in a row. ${advice}`))
    }
    for (const check of verdict === 'pass' ? checks : []) {
      const { level } = check.round
      if (check.round.verdict !== 'pass' || (level && rank(level) >= rank('high'))) continue
      warnings.push(
        flagOn(
          'weak-pass',
          check,
          `${nameOf(check)} passed the work ${level ? `on ${level}, below high` : 'at a level that the log does not record'}.`,
        ),
      )
    }
  }
  return warnings
}
