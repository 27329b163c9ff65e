import { ascending } from '../../../../shared/collections.ts'
import type { StageResult, Verdict } from '../../../../shared/contract/work.ts'
import type { Run } from '../work.ts'

export const isBuild = ({ round }: Run): boolean => round.role === 'build'
export const isCheck = ({ round }: Run): boolean => round.role === 'verify'
export const inOrder = (runs: Run[]): Run[] => runs.toSorted(ascending(({ record }) => record.at))

const launchOf = ({ helper, record }: Run): string | undefined =>
  record === helper.record.runs[0] ? helper.record.launcher?.request : undefined

/** Two checks launched by one reply, or of which the later began before the earlier ended. */
export const ranTogether = (earlier: Run, later: Run): boolean =>
  isCheck(earlier) &&
  isCheck(later) &&
  (later.record.at < earlier.record.endedAt ||
    (launchOf(earlier) !== undefined && launchOf(earlier) === launchOf(later)))

export interface Checking {
  runs: Run[]
  verdict: Verdict | null
}

/** A stage's checks, with those that ran together as one. Any FAIL among them wins. */
export function checkingsOf(runs: Run[]): Checking[] {
  const checkings: Checking[] = []
  for (const run of runs.filter(isCheck)) {
    let checking = checkings.at(-1)
    if (!checking?.runs.some((earlier) => ranTogether(earlier, run)))
      checkings.push((checking = { runs: [], verdict: null }))
    checking.runs.push(run)
    if (checking.verdict !== 'fail') checking.verdict = run.round.verdict ?? checking.verdict
  }
  return checkings
}

/** For each build, the verdict of the first check after it; undefined with no check yet. */
export function nextVerdicts(runs: Run[]): Map<Run, Verdict | null> {
  const verdicts = new Map(
    checkingsOf(runs).flatMap(({ runs: checks, verdict }) => checks.map((check) => [check, verdict])),
  )
  const next = new Map<Run, Verdict | null>()
  let coming: Run | undefined
  for (const run of runs.toReversed()) {
    if (isCheck(run)) coming = run
    else if (coming) next.set(run, verdicts.get(coming) ?? null)
  }
  return next
}

export function resultOf(runs: Run[]): StageResult {
  const checks = runs.filter(isCheck)
  if (checks.length === 0) return 'unchecked'
  if (checks[0]!.round.worca) {
    const last = [...new Map(checks.map(({ round }) => [round.type, round.verdict])).values()]
    return last.includes('fail') ? 'failing' : last.includes(null) ? 'reviewed' : 'passed'
  }
  const verdict = checkingsOf(checks).findLast((checking) => checking.verdict)?.verdict
  return verdict ? (verdict === 'pass' ? 'passed' : 'failing') : 'reviewed'
}
