import {
  claimText,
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
  formatStepCost,
  formatTime,
  formatTokens,
  formatUsd,
  plural,
  UNKNOWN,
} from '../../../shared/format.ts'
import { modelName } from '../../../shared/models.ts'
import { sumSpend, type Spend } from '../../../shared/spend.ts'
import { NO_LEVEL } from '../analysis/entries.ts'
import type { RoundReport } from './model.ts'
import { partsAndTotalOf } from './totals.ts'

/** All strings here are plain text. Each writer escapes them for its own format. */
export interface Section {
  heading: string
  sentences: string[]
  tables: Table[]
  chart?: 'stages' | 'parts'
  isList?: boolean
}

export interface Table {
  columns: Omit<Column<never>, 'cell'>[]
  rows: string[][]
}

interface Column<Row> {
  head: string
  cell: (row: Row) => string | null | undefined
  /** A figure is set to the right. Neither it nor a short value is wrapped. */
  kind?: 'figure' | 'short'
}

const text = <Row>(head: string, cell: Column<Row>['cell']): Column<Row> => ({ head, cell })
const short = <Row>(head: string, cell: Column<Row>['cell']): Column<Row> => ({ head, cell, kind: 'short' })
const figure = <Row>(head: string, cell: Column<Row>['cell']): Column<Row> => ({ head, cell, kind: 'figure' })

/** One table, or none where there are no rows. */
const table = <Row>(rows: Row[], columns: Column<Row>[]): Table[] =>
  rows.length > 0 ? [{ columns, rows: rows.map((row) => columns.map(({ cell }) => cell(row) ?? UNKNOWN)) }] : []
const ifEmpty = (rows: unknown[], sentence: string): string[] => (rows.length > 0 ? [] : [sentence])
const wholeTokens = (spend: Spend, rounds = 1): string => formatTokens(spend, formatCount, rounds)

export function summaryOf(report: RoundReport): string[] {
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

const stagesSection = ({ stages }: RoundReport): Section => ({
  heading: 'Stages',
  chart: 'stages',
  sentences: ifEmpty(stages, 'None.'),
  tables: table(stages, [
    text('Stage', ({ name }) => name),
    text('Result', ({ result, superseded }) => RESULT_NAMES[result] + (superseded ? ', superseded' : '')),
    figure('Builds', ({ build }) => formatCount(build.rounds)),
    figure('Checks', ({ verify }) => formatCount(verify.rounds)),
    text('Failures by check', ({ rounds }) => failureTrend(rounds)),
    figure('Build tokens', ({ build }) => wholeTokens(build)),
    figure('Check tokens', ({ verify }) => wholeTokens(verify)),
    figure('Cost', ({ build, verify }) => formatCost(sumSpend([build, verify]))),
  ]),
})

const comparisonSection = ({ unloggedCostUsd, byEffort, passRates, ...totals }: RoundReport): Section => ({
  heading: 'Build against verify',
  chart: 'parts',
  sentences: unloggedCostUsd ? [`A further ${formatUsd(unloggedCostUsd)} was billed and not logged.`] : [],
  tables: [
    ...table(partsAndTotalOf(totals), [
      text('Part', ({ name }) => name),
      figure('Rounds', ({ rounds }) => (rounds === undefined ? '' : formatCount(rounds))),
      figure('Tokens', (part) => wholeTokens(part)),
      figure('Cost', (part) => formatCost(part)),
      figure('Tokens a round', (part) => (part.rounds ? wholeTokens(part, part.rounds) : '')),
      figure('Cost a round', (part) => (part.rounds ? formatCost(part, part.rounds) : '')),
    ]),
    ...table(byEffort, [
      text('Effort', ({ key }) => (key === NO_LEVEL ? 'not recorded' : key)),
      figure('Builds', ({ build }) => formatCount(build.rounds)),
      figure('Build cost', ({ build }) => formatCost(build)),
      figure('Checks', ({ verify }) => formatCount(verify.rounds)),
      figure('Check cost', ({ verify }) => formatCost(verify)),
    ]),
    ...table(passRates, [
      text('Builds at', ({ level, asked }) => formatLevel(level, asked)),
      short('Model', ({ model }) => model && modelName(model)),
      figure('Passed their next check', ({ passed, builds }) => formatRatio(passed / builds)),
      figure('Sample', ({ passed, builds }) => `${passed} of ${builds}`),
    ]),
  ],
})

function roundsSection({ stages, timezone }: RoundReport): Section {
  const rounds = stages.flatMap((stage) => stage.rounds.map((round) => ({ stage: stage.name, ...round })))
  return {
    heading: 'Rounds',
    sentences: ifEmpty(rounds, 'None.'),
    tables: table(rounds, [
      short('Started', ({ startedAt }) => formatTime(startedAt, 'moment', timezone)),
      text('Stage', ({ stage }) => stage),
      text('Round', ({ description }) => description),
      short('Role', ({ role }) => ROLE_NAMES[role]),
      short('Model', ({ model }) => model && modelName(model)),
      text('Configured', ({ configured }) => configured),
      text('Ran', ({ level, asked }) => formatLevel(level, asked)),
      text('Claimed', claimText),
      text('Verdict', ({ verdict }) => verdict?.toUpperCase()),
      figure('Tokens', (round) => wholeTokens(round)),
      figure('Cost', (round) => formatCost(round)),
    ]),
  }
}

const escalationsSection = ({ escalations, timezone }: RoundReport): Section => ({
  heading: 'Escalations',
  sentences: ifEmpty(escalations, 'Effort never stepped up.'),
  tables: table(escalations, [
    short('When', ({ at }) => formatTime(at, 'moment', timezone)),
    text('Where', ({ where }) => where),
    short('Step', ({ from, to, asked }) => `${from} → ${formatLevel(to, asked)}`),
    text('Set off by', ({ trigger }) => TRIGGER_NAMES[trigger]),
    figure('Change in cost', (step) => formatStepCost(step)),
    text('Next check', ({ nextVerdict }) => nextVerdict?.toUpperCase()),
  ]),
})

const auditSection = ({ audit: { statuses, findings } }: RoundReport): Section => ({
  heading: 'Audit',
  sentences: ifEmpty(findings, 'No findings.'),
  tables: [
    ...table(statuses, [
      text('Status', ({ status }) => status),
      text('Meaning', ({ status }) => STATUS_MEANINGS[status]),
      figure('Helpers', ({ helpers }) => formatCount(helpers)),
    ]),
    ...table(findings, [
      text('Finding', ({ title, kind, dismissed }) => (title ?? kind) + (dismissed ? ' (dismissed)' : '')),
      text('Evidence', ({ evidence }) => evidence),
      figure('Helpers', ({ helpers }) => formatCount(helpers)),
      figure('Cost', (finding) => formatCost(finding)),
      text('Fix', ({ fix, file }) => fix && fix + (file ? ` (${file})` : '')),
    ]),
  ],
})

const breachesSection = ({ breaches, timezone }: RoundReport): Section => ({
  heading: 'Breaches and warnings',
  sentences: ifEmpty(breaches, 'None found. The rules are checked only in a loop.'),
  tables: table(breaches, [
    short('When', ({ at }) => formatTime(at, 'moment', timezone)),
    text('Rule', ({ rule }) => RULE_NAMES[rule]),
    text('Stage', ({ stage }) => stage),
    text('Evidence', ({ evidence }) => evidence),
  ]),
})

/** The report as people read it, for Markdown, HTML and PDF alike. */
export const sectionsOf = (report: RoundReport): Section[] => [
  stagesSection(report),
  comparisonSection(report),
  roundsSection(report),
  escalationsSection(report),
  auditSection(report),
  breachesSection(report),
  { heading: 'Method', sentences: report.method, tables: [], isList: true },
]
