import { ascending } from '../../../../shared/collections.ts'
import type { Verdict } from '../../../../shared/contract/work.ts'
import type { Context } from '../context.ts'
import type { Run } from '../work.ts'
import { inOrder, isBuild, isCheck, ranTogether } from './checks.ts'
import { isSameTopic, subjectOf, type Subject } from './topics.ts'

export function subjectOfRun({ round, record }: Run): Subject {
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
