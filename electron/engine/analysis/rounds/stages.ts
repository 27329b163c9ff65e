import { ascending } from '../../../../shared/collections.ts'
import type { BuildAndVerify, Round, StageResult, Verdict } from '../../../../shared/contract/work.ts'
import { capitalise } from '../../../../shared/format.ts'
import { addSpend, noSpend } from '../../../../shared/spend.ts'
import type { Context } from '../context.ts'
import type { Run, StageWork } from '../work.ts'
import { isSameTopic, subjectOf, type Subject } from './topics.ts'

export const isBuild = ({ round }: Run): boolean => round.role === 'build'
export const isCheck = ({ round }: Run): boolean => round.role === 'verify'
export const inOrder = (runs: Run[]): Run[] => runs.toSorted(ascending(({ record }) => record.at))

const launchOf = ({ helper, record }: Run): string | undefined =>
  record === helper.record.runs[0] ? helper.record.launcher?.request : undefined

/** Two checks launched by one reply, or of which the later began before the earlier ended. */
const ranTogether = (earlier: Run, later: Run): boolean =>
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

function subjectOfRun({ round, record }: Run): Subject {
  const subject = subjectOf(round.description ?? '')
  const named = record.report?.stage
  return named ? { ...subject, label: named, topic: [], name: '' } : subject
}

class Draft {
  runs: Run[] = []
  buildTopic: string[] = []
  checkTopic: string[] = []
  /** Another stage took its place, so it never reopens. */
  isLeft = false
  private lastChecks: Run[] = []
  private verdict: Verdict | null = null

  joinsLastCheck(run: Run): boolean {
    return this.lastChecks.some((earlier) => ranTogether(earlier, run))
  }

  takes(run: Run): boolean {
    return this.verdict !== 'pass' || this.joinsLastCheck(run)
  }

  /** Whether a round goes back to this failing stage, after another has passed. */
  resumesWith({ topic, isRepair }: Subject): boolean {
    const isOwnTopic =
      isSameTopic(topic, this.buildTopic) || (this.checkTopic.length > 0 && isSameTopic(topic, this.checkTopic))
    return this.verdict === 'fail' && !this.isLeft && (isRepair || isOwnTopic)
  }

  add(run: Run, { topic, isRepair }: Subject): void {
    this.runs.push(run)
    if (!isCheck(run)) {
      if (this.buildTopic.length === 0 && !isRepair) this.buildTopic = topic
      return
    }
    this.lastChecks = this.joinsLastCheck(run) ? [...this.lastChecks, run] : [run]
    this.verdict = this.lastChecks.some(({ round }) => round.verdict === 'fail')
      ? 'fail'
      : (run.round.verdict ?? this.verdict)
    if (topic.length > 0 && (this.checkTopic.length === 0 || this.lastChecks.length === 1)) this.checkTopic = topic
  }

  isAbout({ topic }: Subject): boolean {
    return isSameTopic(topic, this.checkTopic) || this.lastChecks.some((check) => isSameTopicAs(check, topic))
  }

  takeBuildsSinceLastCheck(): Run[] {
    this.isLeft = true
    return this.runs.splice(this.runs.findLastIndex(isCheck) + 1)
  }
}

function isSameTopicAs(check: Run, topic: string[]): boolean {
  const own = subjectOfRun(check).topic
  return own.length > 0 && isSameTopic(own, topic)
}

function groupByWords(runs: Run[]): Run[][] {
  const drafts: Draft[] = []
  const labelled = new Map<string, Draft>()
  const start = (): Draft => drafts[drafts.push(new Draft()) - 1]!
  let latest: Draft | undefined

  for (const run of runs) {
    const subject = subjectOfRun(run)
    const label = subject.label?.toLowerCase()
    let draft: Draft | undefined
    if (label) {
      draft = labelled.get(label)
      const isOtherWork = draft && isBuild(run) && !subject.isRepair && !isSameTopic(subject.topic, draft.buildTopic)
      if (draft && isOtherWork) draft.isLeft = true
      if (!draft?.takes(run) || isOtherWork) labelled.set(label, (draft = start()))
    } else {
      draft = (latest?.takes(run) ? latest : drafts.findLast((failing) => failing.resumesWith(subject))) ?? start()
      if (isCheck(run) && !draft.joinsLastCheck(run) && !draft.isAbout(subject)) {
        const builds = draft.takeBuildsSinceLastCheck()
        draft = start()
        for (const build of builds) draft.add(build, subjectOfRun(build))
      }
    }
    latest = draft!
    latest.add(run, subject)
  }
  return drafts.map((draft) => draft.runs)
}

/** The user's moves, splits and merges, in the order that they were made. */
function regroup(groups: Run[][], context: Context): Run[][] {
  for (const { action, round, into } of context.values('regroup')) {
    const [from, target] = [round, into].map((id) => groups.find((group) => group.some((run) => run.round.id === id)))
    if (!from) continue
    const index = from.findIndex((run) => run.round.id === round)
    if (action === 'split') groups.push(from.splice(index))
    else if (target && target !== from) {
      target.push(...(action === 'move' ? from.splice(index, 1) : from.splice(0)))
      target.sort(ascending(({ record }) => record.at))
    }
  }
  return groups.filter((group) => group.length > 0)
}

export function groupIntoStages(runs: Run[], context: Context): Run[][] {
  // A helper with no reply on record has an unknown cost, which would count as a free round.
  const rounds = inOrder(
    runs.filter((run) => (isBuild(run) || isCheck(run)) && (run.round.requests > 0 || run.round.worca)),
  )
  const groups = rounds[0]?.round.worca ? [rounds] : groupByWords(rounds)
  return regroup(groups, context).sort(ascending((group) => group[0]!.record.at))
}

function nameOf(runs: Run[]): string {
  const [first] = runs as [Run]
  if (first.round.worca) return first.helper.session.title ?? first.helper.session.id
  const subjects = runs.map(subjectOfRun)
  const label = subjects.find((subject) => subject.label)?.label
  const name = (
    subjects.find((subject) => subject.name && !subject.isRepair) ?? subjects.find((subject) => subject.name)
  )?.name
  if (label) return name && isBuild(first) && !first.record.report?.stage ? `${label}: ${name}` : label
  return capitalise(name ?? first.round.description ?? 'Unnamed stage')
}

export const noRounds = (): BuildAndVerify => ({
  build: { rounds: 0, ...noSpend() },
  verify: { rounds: 0, ...noSpend() },
})

export function addRound(into: BuildAndVerify, round: Round): void {
  const total = round.role === 'build' ? into.build : into.verify
  total.rounds += 1
  addSpend(total, round)
}

export function totalsOf(rounds: Round[]): BuildAndVerify {
  const totals = noRounds()
  for (const round of rounds) addRound(totals, round)
  return totals
}

export function stageOf(runs: Run[], inLoop: boolean, context: Context): StageWork {
  const rounds = runs.map(({ round }) => round)
  const { round, helper } = runs[0]!
  return {
    id: round.id,
    name: rounds.map(({ id }) => context.get('stageName', id)).find(Boolean) ?? nameOf(runs),
    project: helper.session.project,
    sessionId: round.sessionId,
    startedAt: round.startedAt,
    result: resultOf(runs),
    supersededAt: rounds.find(({ id }) => context.get('superseded', id))?.id ?? null,
    inLoop,
    ...totalsOf(rounds),
    rounds,
    runs,
  }
}
