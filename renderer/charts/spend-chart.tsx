import type { ReactNode } from 'react'
import type { Timeline } from '../../shared/contract/usage.ts'
import { capitalise, formatAxisUsd, formatCost, formatShort, formatTime, formatTokens } from '../../shared/format.ts'
import { noSpend, sumSpend, totalTokens, type Spend } from '../../shared/spend.ts'
import { ChartCard, type CardProps } from '../components/card.tsx'
import { Segments } from '../components/inputs.tsx'
import { Table } from '../components/table.tsx'
import { periodOf, useFilters, type RouteParameters } from '../state/route.ts'
import { amountAxis, countAxis, slotAxis } from './axes.ts'
import { Bars } from './bars.tsx'
import { ownColour, seriesColour } from './colours.ts'
import { Legend } from './legend.tsx'
import { Plot } from './plot.tsx'

export type Unit = 'cost' | 'tokens'
const UNITS = [
  ['cost', 'Cost'],
  ['tokens', 'Tokens'],
] as const
export const UNIT_NAMES: Record<Unit, string> = { cost: 'Dollars', tokens: 'Tokens' }

export const UnitSwitch = ({ unit, onChange }: { unit: Unit; onChange: (unit: Unit) => void }): ReactNode => (
  <Segments label="Unit" value={unit} choices={UNITS} onChange={onChange} />
)

/** Only what has a price can be drawn as a cost. */
export const amountOf = ({ costUsd, tokens }: Spend, unit: Unit): number =>
  unit === 'cost' ? (costUsd ?? 0) : totalTokens(tokens)

type Point = Timeline['points'][number]

interface Props extends Omit<CardProps, 'children'> {
  timeline: Timeline
  split: string
  unit: Unit
  isGrouped?: boolean
  onOpen: (period: RouteParameters) => void
}

export const totalOf = ({ points }: Timeline, key: string): Spend =>
  sumSpend(points.flatMap(({ parts }) => parts[key] ?? []))

export function SpendChart({ timeline, split, unit, isGrouped, onOpen, ...card }: Props): ReactNode {
  const { timezone } = useFilters()
  const { step, points } = timeline
  const series = timeline.series.map(({ key, label }, rank) => ({
    key,
    label,
    colour: ownColour(split, key) ?? seriesColour(rank),
    amounts: points.map(({ parts }) => amountOf(parts[key] ?? noSpend(), unit)),
  }))
  const format = (spend = noSpend()): string => (unit === 'cost' ? formatCost(spend) : formatTokens(spend))
  const sumOf = ({ parts }: Point): Spend => sumSpend(series.flatMap(({ key }) => parts[key] ?? []))
  const nameOf = ({ from }: Point): string =>
    (step === 'week' ? 'Week of ' : '') +
    formatTime(from, step === 'hour' ? 'moment' : step === 'month' ? 'month' : 'date', timezone)
  const open = (point: Point): void => onOpen(periodOf(point, step))
  const tops = isGrouped
    ? series.flatMap(({ amounts }) => amounts)
    : points.map((point) => amountOf(sumOf(point), unit))

  const table = (
    <Table
      label={card.name ?? card.title}
      rows={points.filter((point) => sumOf(point).requests > 0)}
      onOpen={open}
      columns={[
        { head: capitalise(step), cell: nameOf },
        ...series.map(({ key, label }) => ({
          head: label,
          cell: ({ parts }: Point) => format(parts[key]),
          isFigure: true,
        })),
        { head: 'Total', cell: (point) => format(sumOf(point)), isFigure: true },
      ]}
    />
  )
  return (
    <ChartCard {...card} table={table}>
      <Plot
        title={card.title}
        points={points}
        xAxis={slotAxis(points, ({ from }) => formatTime(from, step, timezone), 8)}
        yAxis={unit === 'cost' ? amountAxis(tops, formatAxisUsd) : countAxis(tops, formatShort)}
        describe={(point) => ({
          title: nameOf(point),
          lines: [
            ...series
              .filter(({ key }) => point.parts[key])
              .map((one) => ({ ...one, value: format(point.parts[one.key]) })),
            { label: 'Total', value: format(sumOf(point)) },
          ],
        })}
        onOpen={open}
      >
        {(scales) => <Bars {...scales} series={series} isGrouped={isGrouped} />}
      </Plot>
      <Legend items={series.map((one) => ({ ...one, value: format(totalOf(timeline, one.key)) }))} />
    </ChartCard>
  )
}
