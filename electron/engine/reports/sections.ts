import {
  failureTrend,
  ratioSentence,
  RESULT_NAMES,
  ROLE_NAMES,
  RULE_NAMES,
  STATUS_MEANINGS,
  TRIGGER_NAMES,
} from '../../../shared/contract/labels.ts'
import {
  formatCost,
  formatCount,
  formatLevel,
  formatPercent,
  formatRatio,
  formatTime,
  formatTokens,
  formatUsd,
  formatStepCost,
  plural,
  UNKNOWN,
} from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import { sumSpend, type Spend } from '../../../shared/spend.ts'
import type { Report } from './model.ts'

/** All strings here are plain text. Each writer escapes them for its own format. */
export interface Section {
  heading: string
  sentences: string[]
  tables: Table[]
  chart?: 'stages' | 'parts'
  isList?: boolean
}

export interface Table {
  /** A heading that ends in `>` is that of a column of figures. */
  columns: string[]
  rows: string[][]
}

const table = <T>(items: T[], columns: string[], cells: (item: T) => (string | null)[]): Table[] =>
  items.length > 0 ? [{ columns, rows: items.map((item) => cells(item).map((cell) => cell ?? UNKNOWN)) }] : []
const wholeTokens = (spend: Spend, rounds = 1): string => formatTokens(spend, formatCount, rounds)

export function summaryOf(report: Report): string[] {
  const { stages, passedStages, build, verify, firstRoundAt, lastRoundAt, timezone, planShare } = report
  if (!firstRoundAt || !lastRoundAt) return ['There are no build or check rounds in this selection.']
  const days = [...new Set([firstRoundAt, lastRoundAt].map((at) => formatTime(at, 'date', timezone)))].join(' to ')
  const ratio = ratioSentence(report.ratio)
  return [
    `${days} (${timezone}): ${plural(stages.length, 'stage')}, ${formatCount(passedStages)} passed, in ${plural(build.rounds, 'build')} and ${plural(verify.rounds, 'check')}.`,
    ratio && `${ratio}.`,
    passedStages > 0 && `A passed stage cost ${formatCost(report.passedStageCost, passedStages)} on average.`,
    planShare && `This work used an estimated ${formatPercent(planShare.percent)} of a week's plan.`,
  ].filter((sentence) => typeof sentence === 'string')
}

export const partsOf = ({
  build,
  verify,
  otherHelpers,
  main,
}: Report): [role: 'build' | 'verify' | 'other' | 'main', name: string, spend: Spend & { rounds?: number }][] => [
  ['build', 'Build', build],
  ['verify', 'Verify', verify],
  ['other', 'Other helpers', otherHelpers],
  ['main', 'Main thread', main],
]

function comparisonOf(report: Report): Section {
  const { whole, unloggedCostUsd, byEffort, passRates } = report
  const parts = [...partsOf(report), ['main', 'Total', whole] as ReturnType<typeof partsOf>[number]]
  return {
    heading: 'Build against verify',
    chart: 'parts',
    sentences: unloggedCostUsd ? [`A further ${formatUsd(unloggedCostUsd)} was billed and not logged.`] : [],
    tables: [
      ...table(
        parts,
        ['Part', 'Rounds>', 'Tokens>', 'Cost>', 'Tokens a round>', 'Cost a round>'],
        ([, name, { rounds, ...spend }]) => [
          name,
          rounds === undefined ? '' : formatCount(rounds),
          wholeTokens(spend),
          formatCost(spend),
          rounds ? wholeTokens(spend, rounds) : '',
          rounds ? formatCost(spend, rounds) : '',
        ],
      ),
      ...table(byEffort, ['Effort', 'Builds>', 'Build cost>', 'Checks>', 'Check cost>'], ({ key, build, verify }) => [
        key === 'none' ? 'not recorded' : key,
        formatCount(build.rounds),
        formatCost(build),
        formatCount(verify.rounds),
        formatCost(verify),
      ]),
      ...table(
        passRates,
        ['Builds at', 'Model', 'Passed their next check>', 'Sample>'],
        ({ level, asked, model, builds, passed }) => [
          formatLevel(level, asked),
          model && modelName(model),
          formatRatio(passed / builds),
          `${passed} of ${builds}`,
        ],
      ),
    ],
  }
}

/** The report as people read it, for Markdown, HTML and PDF alike. */
export function sectionsOf(report: Report): Section[] {
  const { stages, escalations, audit, breaches, timezone } = report
  const time = (at: string): string => formatTime(at, 'moment', timezone)
  const rounds = stages.flatMap((stage) => stage.rounds.map((round) => ({ stage: stage.name, ...round })))
  const none = (items: unknown[], sentence: string): string[] => (items.length > 0 ? [] : [sentence])
  return [
    {
      heading: 'Stages',
      chart: 'stages',
      sentences: none(stages, 'None.'),
      tables: table(
        stages,
        ['Stage', 'Result', 'Builds>', 'Checks>', 'Failures by check', 'Build tokens>', 'Check tokens>', 'Cost>'],
        ({ name, result, superseded, build, verify, rounds: own }) => [
          name,
          RESULT_NAMES[result] + (superseded ? ', superseded' : ''),
          formatCount(build.rounds),
          formatCount(verify.rounds),
          failureTrend(own),
          wholeTokens(build),
          wholeTokens(verify),
          formatCost(sumSpend([build, verify])),
        ],
      ),
    },
    comparisonOf(report),
    {
      heading: 'Rounds',
      sentences: none(rounds, 'None.'),
      tables: table(
        rounds,
        ['Started', 'Stage', 'Round', 'Role', 'Model', 'Set', 'Ran', 'Said', 'Verdict', 'Tokens>', 'Cost>'],
        (round) => [
          time(round.startedAt),
          round.stage,
          round.description,
          ROLE_NAMES[round.role],
          round.model && modelName(round.model),
          round.configured,
          formatLevel(round.level, round.asked),
          round.claim === 'vague' ? 'vague' : round.claimed,
          round.verdict?.toUpperCase() ?? null,
          wholeTokens(round),
          formatCost(round),
        ],
      ),
    },
    {
      heading: 'Escalations',
      sentences: none(escalations, 'Effort never stepped up.'),
      tables: table(escalations, ['When', 'Where', 'Step', 'Set off by', 'Change in cost>', 'Next check'], (step) => [
        time(step.at),
        step.where,
        `${step.from} → ${formatLevel(step.to, step.asked)}`,
        TRIGGER_NAMES[step.trigger],
        formatStepCost(step),
        step.nextVerdict?.toUpperCase() ?? null,
      ]),
    },
    {
      heading: 'Audit',
      sentences: none(audit.findings, 'No findings.'),
      tables: [
        ...table(audit.statuses, ['Status', 'Meaning', 'Helpers>'], ({ status, helpers }) => [
          status,
          STATUS_MEANINGS[status],
          formatCount(helpers),
        ]),
        ...table(audit.findings, ['Finding', 'Evidence', 'Helpers>', 'Cost>', 'Fix'], (finding) => [
          (finding.title ?? finding.kind) + (finding.dismissed ? ' (dismissed)' : ''),
          finding.evidence,
          formatCount(finding.helpers),
          formatCost(finding),
          finding.fix && finding.fix + (finding.file ? ` (${finding.file})` : ''),
        ]),
      ],
    },
    {
      heading: 'Breaches and warnings',
      sentences: none(breaches, 'None found. The rules are checked only in a loop.'),
      tables: table(breaches, ['When', 'Rule', 'Stage', 'Evidence'], ({ at, rule, stage, evidence }) => [
        time(at),
        RULE_NAMES[rule],
        stage,
        evidence,
      ]),
    },
    { heading: 'Method', sentences: report.method, tables: [], isList: true },
  ]
}
