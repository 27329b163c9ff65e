import type {
  BreachRule,
  Flag,
  Helper,
  Round,
  Stage,
  Track,
  Verdict,
  WarningRule,
} from '../../../shared/contract/work.ts'
import { modelId } from '../../../shared/models.ts'
import { addSpend, noSpend, sumSpend, type Spend } from '../../../shared/spend.ts'
import { iso } from '../../../shared/time.ts'
import { Judge, type Judgement } from './audit/judge.ts'
import { occurrencesOf, type Occurrence } from './audit/occurrences.ts'
import type { Context } from './context.ts'
import type { HelperRecord, RunRecord, Work } from './digest/records.ts'
import type { Entry, Session } from './entries.ts'
import { nextVerdicts } from './rounds/checks.ts'
import { findTracks } from './rounds/escalations.ts'
import { groupIntoStages } from './rounds/grouping.ts'
import { findBreaches, findWarnings, isLoop } from './rounds/loop-rules.ts'
import { readRole } from './rounds/roles.ts'
import { stageOf } from './rounds/stages.ts'
import { readVerdict } from './rounds/verdicts.ts'

export interface Run {
  round: Round
  record: RunRecord
  helper: AuditedHelper
  stageId: string | null
  /** For a build, the verdict of its stage's next check. */
  nextVerdict: Verdict | null
}

export interface AuditedHelper {
  view: Helper
  record: HelperRecord
  session: Session
  startedAt: number
  judgement: Judgement
  runs: Run[]
}

export interface StageWork extends Omit<Stage, 'familyId'> {
  runs: Run[]
}

export interface Analysis {
  helpers: AuditedHelper[]
  /** In the order that roll-up rows count them. */
  runs: Run[]
  stages: (StageWork & Stage)[]
  tracks: Track[]
  occurrences: Occurrence[]
  breaches: Flag<BreachRule>[]
  warnings: Flag<WarningRule>[]
}

export const NO_WORK: Analysis = {
  helpers: [],
  runs: [],
  stages: [],
  tracks: [],
  occurrences: [],
  breaches: [],
  warnings: [],
}

const descriptionOf = ({ description, iteration }: HelperRecord): string | null =>
  description ?? (iteration && `${iteration.agent}: ${iteration.title ?? iteration.stage}`)

function roundOf(helper: HelperRecord, run: RunRecord, session: Session, spend: Spend, context: Context): Round {
  const { iteration } = helper
  const model = run.model ?? iteration?.model ?? null
  const role = readRole(helper, run, context)
  return {
    id: run.id,
    helperId: helper.id,
    helperKey: helper.key,
    sessionId: session.id,
    type: helper.type,
    description: descriptionOf(helper),
    model: model && modelId(model),
    startedAt: iso(run.at),
    ...role,
    ...readVerdict(helper, run, role.role, context),
    level: iteration ? iteration.effort.level : (run.levels[0] ?? null),
    worca: iteration?.effort ?? null,
    ...spend,
  }
}

function auditHelper(record: HelperRecord, session: Session, rounds: Round[], judgement: Judgement): AuditedHelper {
  const first = rounds[0]!
  const view: Helper = {
    id: record.id,
    key: record.key,
    sessionId: session.id,
    parentId: record.parentId,
    project: session.project,
    type: record.type,
    description: first.description,
    model: record.runs[0]!.model ?? first.model,
    startedAt: first.startedAt,
    endedAt: iso(record.runs.at(-1)!.endedAt),
    role: first.role,
    verdict: rounds.at(-1)!.verdict,
    ...sumSpend(rounds),
    effort: judgement.effort,
  }
  const helper: AuditedHelper = { view, record, session, startedAt: record.runs[0]!.at, judgement, runs: [] }
  helper.runs = rounds.map((round, index) => ({
    round,
    record: record.runs[index]!,
    helper,
    stageId: null,
    nextVerdict: null,
  }))
  return helper
}

/** Applies today's prices, rules, corrections and configuration history to one family's work. */
export function analyseWork(
  work: Work,
  { sessions, entries }: { sessions: Session[]; entries: Entry[] },
  context: Context,
): Analysis {
  const spends = work.helpers.flatMap((helper) => helper.runs.map(noSpend))
  for (const entry of entries) if (entry.run >= 0) addSpend(spends[entry.run]!, entry)
  const judge = new Judge(work, sessions, context)
  let next = 0
  const helpers = work.helpers.map((record) => {
    const session = sessions[record.session]!
    const rounds = record.runs.map((run) => roundOf(record, run, session, spends[next++]!, context))
    return auditHelper(record, session, rounds, judge.judge(record))
  })

  const runs = helpers.flatMap((helper) => helper.runs)
  const inLoop = isLoop(work, sessions, context)
  const stages = groupIntoStages(runs, context).map((members) => ({
    ...stageOf(members, inLoop, context),
    familyId: sessions[0]!.id,
  }))
  for (const stage of stages) {
    for (const run of stage.runs) run.stageId = stage.id
    for (const [build, verdict] of nextVerdicts(stage.runs)) build.nextVerdict = verdict
  }
  return {
    helpers,
    runs,
    stages,
    tracks: findTracks(stages, runs, work.mains, sessions, context.price),
    occurrences: occurrencesOf(helpers, work, sessions, context),
    breaches: inLoop ? findBreaches(helpers, work.ships, sessions, context) : [],
    warnings: inLoop ? stages.flatMap(findWarnings) : [],
  }
}
