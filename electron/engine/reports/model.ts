import { sum, unique } from '../../../shared/collections.ts'
import { fileAndLine } from '../../../shared/contract/labels.ts'
import { plural } from '../../../shared/format.ts'
import { plainText } from '../../../shared/plain-text.ts'
import { findModel, MODEL_TABLE } from '../../../shared/models.ts'
import type { Spend } from '../../../shared/spend.ts'
import { iso } from '../../../shared/time.ts'
import type { Scope } from '../analysis/scope.ts'
import { auditView } from '../views/audit.ts'
import { escalationsView } from '../views/escalations.ts'
import { planShareOf } from '../views/plan-share.ts'
import { roundsView } from '../views/rounds.ts'
import { usageView } from '../views/usage.ts'
import { pathTidier } from './tidy-paths.ts'
import { statusCounts } from './totals.ts'

export type RoundReport = ReturnType<typeof buildReport>

const spendOf = ({ requests, tokens, costUsd, unpricedRequests, lowerBound }: Spend): Spend => ({
  requests,
  tokens,
  costUsd,
  unpricedRequests,
  lowerBound,
})

function methodOf(
  whole: Spend,
  facts: { unpriced: string[]; hasUnlogged: boolean; hasWorca: boolean; hasShare: boolean; unsure: number },
): string[] {
  return [
    `Each API request is counted once. Costs are list prices as of ${MODEL_TABLE.asOf}, or your own; on a subscription they are API-equivalent, not a bill.`,
    'Tokens are input, output, cache writes and cache reads together. The ratios compare an average check with an average build, in stages that have both.',
    '"Ran" is the level in the log. Roles, verdicts and stages are read from free text, and are left unknown where it is unclear.',
    whole.lowerBound && 'Figures marked ≥ are lower bounds: Claude Code never logged the final usage of some requests.',
    facts.unpriced.length > 0 &&
      `These models have no price, so costs leave them out: ${facts.unpriced.map(plainText).join(', ')}.`,
    facts.hasUnlogged &&
      'The unlogged cost is what Claude Code billed and did not log per request, such as compaction. It is not in the totals.',
    facts.hasWorca &&
      'Levels marked "asked" are what worca requested, never a measurement. Its iterations carry worca\'s own cost.',
    facts.hasShare &&
      'The plan share is an estimate, from status line readings and the cost of the requests between them.',
    facts.unsure > 0 &&
      `For ${plural(facts.unsure, 'helper')}, nothing proves what was configured, or the log does not record the level.`,
  ].filter((line) => line !== false)
}

/** Every field is named here, and all free text passes through `words`, so a redacted report cannot leak by omission. */
export function buildReport(scope: Scope, redact: boolean) {
  const view = roundsView(scope)
  const audit = auditView(scope, 0)
  const { totals } = usageView(scope, 'model')
  const estimate = planShareOf(scope)
  // With nothing explained, the work's share is unknown, not zero.
  const share = estimate?.explainedPercent ? estimate : null
  const helpers = new Map(scope.helpers().map((helper) => [helper.view.key, helper]))
  const projects = unique([...helpers.values()].map(({ session }) => session.project))
  const tidy = pathTidier(projects)
  const words = (text: string | null | undefined): string | null => (redact || !text ? null : tidy(text))
  // A provider's own id for a model can name an account.
  const modelOf = (model: string | null): string | null =>
    redact && model && !findModel(model) && /[:/]/.test(model) ? 'custom model' : model
  const stageNames = new Map<string | null, string>(
    view.stages.map(({ id, name }, index) => [id, words(name) ?? `Stage ${index + 1}`]),
  )
  const statuses = statusCounts(audit.cells)
  const times = view.stages.flatMap(({ rounds }) => rounds.map(({ startedAt }) => startedAt)).sort()
  const subject = scope.picks.stage
    ? view.stages[0]?.name
    : projects.length === 1
      ? scope.ledger.projectLabels.get(projects[0]!)
      : null

  return {
    title: words(subject) ? `Round report: ${words(subject)}` : 'Round report',
    createdAt: iso(Date.now()),
    timezone: scope.query.timezone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone,
    firstRoundAt: times[0] ?? null,
    lastRoundAt: times.at(-1) ?? null,
    redacted: redact,
    build: view.build,
    verify: view.verify,
    otherHelpers: view.otherHelpers,
    main: view.main,
    whole: view.whole,
    unloggedCostUsd: totals.unloggedCostUsd,
    ratio: view.ratio,
    passedStages: view.passedStages,
    passedStageCost: view.passedStageCost,
    planShare: share && {
      percent: share.explainedPercent,
      unexplainedPercent: share.unexplainedPercent,
      estimate: true,
    },
    byDay: view.byDay,
    byEffort: view.byEffort,
    passRates: view.passRates.map((rate) => ({ ...rate, model: modelOf(rate.model) })),
    stages: view.stages.map(({ id, result, supersededAt, startedAt, build, verify, rounds }) => ({
      name: stageNames.get(id)!,
      result,
      superseded: supersededAt !== null,
      startedAt,
      build,
      verify,
      rounds: rounds.map((round) => {
        const helper = helpers.get(round.helperKey)!
        const { configured, claimed, claim, status } = helper.view.effort
        // A resumed helper's claim is that of its last report.
        const madeClaim = round.id === helper.runs.at(-1)!.round.id
        const { role, verdict, failures, model, level, worca } = round
        return {
          helperId: redact ? null : round.helperId,
          description: words(round.description),
          rootCause: words(round.rootCause),
          startedAt: round.startedAt,
          role,
          verdict,
          failures,
          model: modelOf(model),
          configured,
          level,
          asked: worca !== null,
          claimed: madeClaim ? claimed : null,
          claim: madeClaim ? claim : null,
          status,
          ...spendOf(round),
        }
      }),
    })),
    escalations: escalationsView(scope).tracks.flatMap(({ stageId, name, asked, steps }) =>
      steps
        .filter(({ kind }) => kind === 'up')
        .map(({ at, from, to, rungs, trigger, model, costChangeUsd, nextVerdict, reason }) => ({
          where: words(name) ?? stageNames.get(stageId) ?? (trigger === 'manual' ? 'Main thread' : 'A helper'),
          at,
          from,
          to,
          asked,
          rungs,
          trigger,
          model: modelOf(model),
          costChangeUsd,
          nextVerdict,
          reason: words(reason),
        })),
    ),
    audit: {
      helpers: audit.helpers,
      statuses,
      findings: audit.findings.map((finding) => ({
        kind: finding.kind,
        severity: finding.severity,
        dismissed: finding.dismissed,
        helpers: finding.helperCount,
        title: words(finding.title),
        evidence: words(finding.evidence[0]),
        fix: words(finding.fix),
        file: words(finding.file && fileAndLine(finding.file)),
        ...spendOf(finding),
      })),
    },
    breaches: [...view.breaches, ...view.warnings].map(({ rule, at, stageId, evidence }) => ({
      rule,
      at,
      stage: stageNames.get(stageId) ?? null,
      evidence: words(evidence),
    })),
    method: methodOf(view.whole, {
      unpriced: unique(totals.unpricedModels.map((model) => modelOf(model)!)),
      hasUnlogged: Boolean(totals.unloggedCostUsd),
      hasWorca: view.stages.some(({ rounds }) => rounds[0]?.worca),
      hasShare: share !== null,
      unsure: sum(statuses, ({ status, helpers: count }) =>
        status === 'unsure' || status === 'unrecorded' ? count : 0,
      ),
    }),
  }
}
