import type { EffortStep, Track, Trigger } from '../../../../shared/contract/work.ts'
import { rank, rungsBetween, type Ladder } from '../../../../shared/effort.ts'
import { ladderOf } from '../../../../shared/models.ts'
import { RULE_SETS } from '../../../../shared/policy.ts'
import type { Pricer } from '../../../../shared/pricing.ts'
import { iso } from '../../../../shared/time.ts'
import type { MainRecord, Stretch } from '../digest/records.ts'
import { sessionName, type Session } from '../entries.ts'
import type { Run, StageWork } from '../work.ts'
import { inOrder, isBuild, isCheck } from './checks.ts'

const change = (from: number | null, to: number | null): number | null =>
  from === null || to === null ? null : to - from

/** Half a round would look like a saving. */
const isUnfinished = (run: Run): boolean => run.helper.record.unfinished !== null && run === run.helper.runs.at(-1)

interface Cause {
  trigger: Trigger
  /** The check that sent the work back. */
  check: Run | undefined
}

/** The runs of one builder or one worca agent, and a step wherever `causes` has the run and its level moved. */
function trackOf(id: string, name: string, runs: Run[], causes: Map<Run, Cause>): Track | null {
  const ladderFor = ({ round }: Run): Ladder =>
    round.worca ? RULE_SETS.worca.ladder(round.model) : ladderOf(round.model)
  const steps = runs.flatMap((run, index): EffortStep[] => {
    const [{ round }, before, cause] = [run, runs[index - 1]?.round, causes.get(run)]
    if (!cause || !before?.level || !round.level) return []
    if (round.level === before.level && !round.worca?.cappedFrom) return []
    return [
      {
        kind: round.level === before.level ? 'held' : rank(round.level) > rank(before.level) ? 'up' : 'down',
        helperId: round.helperId,
        helperKey: round.helperKey,
        roundId: round.id,
        sessionId: round.sessionId,
        trackId: id,
        trackName: name,
        at: round.startedAt,
        model: round.model,
        from: before.level,
        to: round.level,
        asked: round.worca !== null,
        rungs: rungsBetween(before.level, round.level, ladderFor(run)),
        trigger: cause.trigger,
        reason: cause.check?.round.rootCause ?? cause.check?.round.verdictWords ?? null,
        costChangeUsd: isUnfinished(run) ? null : change(before.costUsd, round.costUsd),
        nextVerdict: run.nextVerdict,
      },
    ]
  })
  if (steps.length === 0) return null
  const known = runs.filter(({ round }) => round.level)
  const last = known.at(-1)!
  return {
    id,
    name,
    project: last.helper.session.project,
    sessionId: last.round.sessionId,
    stageId: last.stageId,
    model: last.round.model,
    asked: last.round.worca !== null,
    ladder: ladderFor(last),
    points: known.map((run) => ({
      at: run.round.startedAt,
      level: run.round.level!,
      helperKey: run.round.helperKey,
      nextVerdict: run.nextVerdict,
      costUsd: run.round.costUsd,
    })),
    steps,
  }
}

function stageTrack({ id, name, runs }: StageWork): Track | null {
  const causes = new Map<Run, Cause>()
  let failed: Run | undefined
  for (const run of runs) {
    if (isCheck(run)) failed = run.round.verdict === 'fail' ? run : failed
    else if (failed) {
      causes.set(run, { trigger: 'failed-check', check: failed })
      failed = undefined
    }
  }
  return causes.size > 0 ? trackOf(id, name, runs.filter(isBuild), causes) : null
}

/** worca lists an escalation even when nothing changed, so the levels are compared instead. */
function worcaTracks(unordered: Run[]): (Track | null)[] {
  const runs = inOrder(unordered)
  const causes = new Map<Run, Cause>()
  for (const [index, run] of runs.entries()) {
    const trigger = run.helper.record.iteration?.loopback
    if (trigger)
      causes.set(run, { trigger, check: runs.slice(0, index).findLast(({ round }) => round.verdict === 'fail') })
  }
  return [...Map.groupBy(runs, ({ round }) => round.type)].map(([agent, own]) =>
    trackOf(own[0]!.round.id, `${sessionName(own[0]!.helper.session)}: ${agent}`, own, causes),
  )
}

function mainTrack({ stretches }: MainRecord, session: Session, price: Pricer): Track | null {
  const [id, name] = [`main:${session.id}`, `Main thread: ${sessionName(session)}`]
  const perRequest = (stretch: Stretch): number | null => {
    const cost = price({ ...stretch, tariff: 0, promptBand: 0, searches: 0 })
    return cost === null ? null : cost / stretch.requests
  }
  const steps = stretches.flatMap((after, index): EffortStep[] => {
    const before = stretches[index - 1]
    if (!before?.level || !after.level || before.level === after.level || after.borrowed) return []
    if (before.model !== after.model || before.underSkill || after.underSkill) return []
    return [
      {
        kind: rank(after.level) > rank(before.level) ? 'up' : 'down',
        helperId: null,
        helperKey: null,
        roundId: null,
        sessionId: session.id,
        trackId: id,
        trackName: name,
        at: iso(after.at),
        model: after.model,
        from: before.level,
        to: after.level,
        asked: false,
        rungs: rungsBetween(before.level, after.level, ladderOf(after.model)),
        trigger: 'manual',
        reason: null,
        costChangeUsd: change(perRequest(before), perRequest(after)),
        nextVerdict: null,
      },
    ]
  })
  const model = steps.at(-1)?.model
  if (!model) return null
  const points = stretches.flatMap((stretch) =>
    stretch.level && !stretch.underSkill
      ? [
          {
            at: iso(stretch.at),
            level: stretch.level,
            helperKey: null,
            nextVerdict: null,
            costUsd: perRequest(stretch),
          },
        ]
      : [],
  )
  return {
    id,
    name,
    project: session.project,
    sessionId: session.id,
    stageId: null,
    model,
    asked: false,
    ladder: ladderOf(model),
    points,
    steps,
  }
}

/** Only tracks on which the level moved, or was held back by a cap. */
export function findTracks(
  stages: StageWork[],
  runs: Run[],
  mains: MainRecord[],
  sessions: Session[],
  price: Pricer,
): Track[] {
  const ofHelpers = sessions[0]?.isWorca ? worcaTracks(runs) : stages.map(stageTrack)
  return [...ofHelpers, ...mains.map((main) => mainTrack(main, sessions[main.session]!, price))].filter(
    (track) => track !== null,
  )
}
