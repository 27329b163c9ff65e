import { useState, type ReactNode } from 'react'
import { GROUPINGS, type Grouping, type UsageRow, type UsageView } from '../../shared/contract/usage.ts'
import {
  capitalise,
  formatCost,
  formatCount,
  formatRatio,
  formatShort,
  formatTokens,
  formatUsd,
  plural,
} from '../../shared/format.ts'
import { promptTokens, totalTokens, type Spend } from '../../shared/spend.ts'
import { DAY, iso } from '../../shared/time.ts'
import { ownColour } from '../charts/colours.ts'
import { SpendChart, totalOf, UNIT_NAMES, UnitSwitch, type Unit } from '../charts/spend-chart.tsx'
import { Card, CopyTables, Stat, Stats, type CardProps } from '../components/card.tsx'
import { Segments, Select } from '../components/inputs.tsx'
import { Empty, Loaded, Notice } from '../components/loaded.tsx'
import { Meter } from '../components/meter.tsx'
import { ShowMore, Table, type Column } from '../components/table.tsx'
import { useCall } from '../engine/calls.ts'
import { change, go, hrefTo, useFilters, useParameters, type Parameters } from '../state/route.ts'

const SPLITS = (['project', 'model', 'role', 'effort'] as const).map((split) => [split, `By ${split}`] as const)
const isCalendar = (by: Grouping): boolean => by === 'day' || by === 'week' || by === 'month'

export function CostStat({ totals }: { totals: UsageView['totals'] }): ReactNode {
  const { unpricedModels, unloggedCostUsd } = totals
  const hint =
    unpricedModels.length > 0
      ? `${plural(unpricedModels.length, 'model')} unpriced`
      : unloggedCostUsd
        ? `and ${formatUsd(unloggedCostUsd)} billed but not logged`
        : `${formatTokens(totals)} tokens at list prices`
  return <Stat label="API-equivalent cost" value={formatCost(totals)} hint={hint} />
}

export function UsageChart({ span }: Pick<CardProps, 'span'>): ReactNode {
  const query = useFilters()
  const [split, setSplit] = useState<(typeof SPLITS)[number][0]>('project')
  const [unit, setUnit] = useState<Unit>('cost')
  const result = useCall('timeline', { query, split })
  const actions = (
    <>
      <Select label="Split" value={split} choices={SPLITS} onChange={setSplit} />
      <UnitSwitch unit={unit} onChange={setUnit} />
    </>
  )
  return (
    <Loaded result={result}>
      {(timeline) => {
        if (timeline.points.length === 0)
          return (
            <Card title="Spend over time" span={span}>
              <Empty>No requests in this selection.</Empty>
            </Card>
          )
        const amounts = timeline.series.map(({ key, label }) => ({
          label,
          amount: unit === 'cost' ? (totalOf(timeline, key).costUsd ?? 0) : totalTokens(totalOf(timeline, key).tokens),
        }))
        const top = amounts.reduce((best, one) => (one.amount > best.amount ? one : best))
        const share = top.amount / amounts.reduce((total, { amount }) => total + amount, 0)
        return (
          <SpendChart
            name="Spend over time"
            title={share ? `${top.label} took ${formatRatio(share)} of the ${unit}` : 'None of this has a price'}
            hint={`${UNIT_NAMES[unit]} by ${timeline.step}`}
            {...{ actions, span, timeline, split, unit }}
            onOpen={(period) => go('/usage', { ...period, by: 'session' })}
          />
        )
      }}
    </Loaded>
  )
}

/** A row opens what lies behind it: the same page, narrowed to that row and grouped more finely. */
function openRow({ key }: UsageRow, by: Grouping): void {
  const lastDay = by === 'week' ? iso(Date.parse(key) + 6 * DAY).slice(0, 10) : key
  const narrowed: Parameters = isCalendar(by) ? { since: key, until: lastDay } : { [by]: key }
  go('/usage', { ...narrowed, by: by === 'session' ? 'role' : by === 'week' || by === 'month' ? 'day' : 'session' })
}

function columnsOf(by: Grouping, { totals }: UsageView, isBrief: boolean): Column<UsageRow>[] {
  const count = (head: string, valueOf: (spend: Spend) => number): Column<UsageRow> => ({
    head,
    cell: (row) => formatCount(valueOf(row)),
    isFigure: true,
    isExtra: true,
  })
  const details = [
    count('Requests', ({ requests }) => requests),
    count('Input', ({ tokens }) => tokens.input),
    count('Output', ({ tokens }) => tokens.output),
    count('Cache write', ({ tokens }) => tokens.cacheWrite5m + tokens.cacheWrite1h),
    count('Cache read', ({ tokens }) => tokens.cacheRead),
  ]
  const share = ({ key, label, costUsd }: UsageRow): ReactNode =>
    key && (
      <Meter label={`Share of ${label}`} share={(costUsd ?? 0) / (totals.costUsd || 1)} colour={ownColour(by, key)} />
    )
  return [
    { head: capitalise(by), cell: ({ label }) => label, isText: true },
    ...(isBrief ? [] : details),
    { head: 'Tokens', cell: (row) => formatTokens(row, isBrief ? formatShort : formatCount), isFigure: true },
    { head: 'Cost', cell: (row) => formatCost(row), isFigure: true },
    { head: 'Share', cell: share },
  ]
}

export function BreakdownCard({ by }: { by: Grouping }): ReactNode {
  const result = useCall('usage', { query: useFilters(), by, limit: 6 })
  return (
    <Card title={`Costliest ${by}s`} span={6} actions={<a href={hrefTo('/usage', { by })}>See all</a>}>
      <Loaded result={result}>
        {(view) => (
          <Table
            label={`Usage by ${by}`}
            rows={view.rows}
            columns={columnsOf(by, view, true)}
            onOpen={(row) => openRow(row, by)}
          />
        )}
      </Loaded>
    </Card>
  )
}

export function UsagePage(): ReactNode {
  const query = useFilters()
  const parameters = useParameters()
  const by = GROUPINGS.find((grouping) => grouping === parameters.by) ?? 'project'
  const [limit, setLimit] = useState(30)
  const result = useCall('usage', { query, by, limit })
  const totals = result.data?.totals
  return (
    <>
      {totals && totals.unpricedModels.length > 0 && (
        <Notice tone="warn">
          <span>
            There is no price for {totals.unpricedModels.join(', ')}, so the cost leaves out{' '}
            {plural(totals.unpricedRequests, 'request')}.
          </span>
          <a href={hrefTo('/settings')}>Add a price</a>
        </Notice>
      )}
      <Stats>
        {totals && (
          <>
            <CostStat totals={totals} />
            <Stat
              label="Tokens"
              value={formatTokens(totals)}
              hint={
                totals.lowerBound
                  ? 'Some requests never logged their final usage'
                  : `${formatShort(totals.tokens.output)} of them output`
              }
            />
            <Stat
              label="Requests"
              value={formatCount(totals.requests)}
              hint={`${formatRatio(totals.tokens.cacheRead / (promptTokens(totals.tokens) || 1))} of input came from cache`}
            />
            <Stat
              label="Billed but not logged"
              value={formatUsd(totals.unloggedCostUsd)}
              hint={
                totals.unloggedCostUsd === null ? 'Not known for this selection' : 'Compaction, titles and the like'
              }
            />
          </>
        )}
      </Stats>
      <div className="grid">
        <UsageChart />
        <Card
          name="Breakdown"
          title={`By ${by}`}
          actions={
            <>
              <Segments
                label="Group by"
                value={by}
                choices={GROUPINGS.map((one) => [one, capitalise(one)])}
                onChange={(chosen) => change({ by: chosen })}
              />
              <CopyTables />
            </>
          }
        >
          <Loaded result={result}>
            {(view) => (
              <>
                <Table
                  label={`Usage by ${by}`}
                  rows={isCalendar(by) ? view.rows.toReversed() : view.rows}
                  total={{ ...view.totals, key: '', label: 'Total' }}
                  columns={columnsOf(by, view, false)}
                  onOpen={(row) => openRow(row, by)}
                />
                <ShowMore shown={view.rows.length} count={view.rowCount} onMore={() => setLimit(limit * 3)} />
              </>
            )}
          </Loaded>
          {by === 'project' && (
            <p className="hint">
              One project under two paths? <a href={hrefTo('/settings')}>Merge them under Settings.</a>
            </p>
          )}
        </Card>
      </div>
    </>
  )
}
