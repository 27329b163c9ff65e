import { stringify } from 'csv-stringify/sync'
import { spreadsheetText } from '../../../shared/plain-text.ts'
import { TOKEN_KINDS, totalTokens, type Spend } from '../../../shared/spend.ts'
import type { RoundReport } from './model.ts'
import { partsOf } from './totals.ts'

export const toCsvRows = (rows: object[], columns: readonly string[], header: boolean): string =>
  stringify(rows, { columns: [...columns], header, cast: { string: spreadsheetText, boolean: String } })

export const SPEND_COLUMNS = [
  'requests',
  ...TOKEN_KINDS,
  'tokens',
  'costUsd',
  'lowerBound',
  'unpricedRequests',
] as const

/** Sums of prices pick up noise far below a cent. */
const dollars = (usd: number | null): number | null => usd && Number(usd.toFixed(8))

export const spendCells = ({ requests, tokens, costUsd, lowerBound, unpricedRequests }: Spend) => ({
  requests,
  ...tokens,
  tokens: totalTokens(tokens),
  costUsd: dollars(costUsd),
  lowerBound,
  unpricedRequests,
})

const COLUMNS = [
  'record',
  'stage',
  'name',
  'at',
  'role',
  'model',
  'configured',
  'ran',
  'asked',
  'claimed',
  'status',
  'verdict',
  'failures',
  'rounds',
  ...SPEND_COLUMNS,
  'value',
  'note',
]

/** One table, so that it can be filtered and pivoted: the `record` column says what each row is. */
export function toCsv(report: RoundReport): string {
  const { stages, ratio, audit } = report
  const percent = (share: number | null): number | null => share && Number((share * 100).toFixed(2))
  const measure = (name: string, value: number | null | undefined, note?: string) => ({
    record: 'measure',
    name,
    value,
    note,
  })
  const ratioNote = ratio.approximate ? 'from lower bounds' : undefined
  const rows = [
    ...stages.flatMap((stage) =>
      (['build', 'verify'] as const).map((role) => ({
        record: 'stage',
        stage: stage.name,
        at: stage.startedAt,
        role,
        status: stage.result,
        rounds: stage[role].rounds,
        ...spendCells(stage[role]),
        note: stage.superseded ? 'superseded' : null,
      })),
    ),
    ...stages.flatMap((stage) =>
      stage.rounds.map((round) => ({
        ...round,
        record: 'round',
        stage: stage.name,
        name: round.description,
        at: round.startedAt,
        ran: round.asked ? null : round.level,
        asked: round.asked ? round.level : null,
        ...spendCells(round),
        note: round.rootCause,
      })),
    ),
    ...partsOf(report).map(({ role, name, rounds, ...spend }) => ({
      record: 'total',
      name,
      role,
      rounds,
      ...spendCells(spend),
    })),
    measure('check to build in tokens, percent', percent(ratio.tokens), ratioNote),
    measure('check to build in dollars, percent', percent(ratio.costUsd), ratioNote),
    measure('unlogged cost, dollars', dollars(report.unloggedCostUsd)),
    measure('share of a weekly plan, percent', report.planShare && percent(report.planShare.percent / 100), 'estimate'),
    ...report.escalations.map((step) => ({
      record: 'escalation',
      stage: step.where,
      name: `${step.from} to ${step.to}`,
      at: step.at,
      model: step.model,
      [step.asked ? 'asked' : 'ran']: step.to,
      status: step.trigger,
      verdict: step.nextVerdict,
      value: dollars(step.costChangeUsd),
      note: step.reason,
    })),
    ...audit.statuses.map(({ status, helpers }) => ({ record: 'audit', status, value: helpers })),
    ...audit.findings.map((finding) => ({
      record: 'finding',
      name: finding.title,
      status: finding.kind,
      value: finding.helpers,
      ...spendCells(finding),
      note: finding.fix,
    })),
    ...report.breaches.map(({ rule, at, stage, evidence }) => ({
      record: 'breach',
      stage,
      at,
      status: rule,
      note: evidence,
    })),
    ...report.method.map((note) => ({ record: 'method', note })),
  ]
  // Excel reads UTF-8 only after a byte-order mark.
  return `\uFEFF${toCsvRows(rows, COLUMNS, true)}`
}
