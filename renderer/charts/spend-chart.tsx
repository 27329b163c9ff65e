import type { ReactNode } from 'react'
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from 'recharts'
import type { Timeline } from '../../shared/contract/usage.ts'
import { capitalise, formatAxisUsd, formatCost, formatShort, formatTime, formatTokens } from '../../shared/format.ts'
import { noSpend, sumSpend, totalTokens, type Spend } from '../../shared/spend.ts'
import { ChartCard, type CardProps } from '../components/card.tsx'
import { Table } from '../components/table.tsx'
import { periodOf, useFilters, type Parameters } from '../state/route.ts'
import { AXIS, colourOf, FILLS_CARD, GRID, Legend, opening, STILL, Tip } from './parts.tsx'

export type Unit = 'cost' | 'tokens'
export const UNITS = [
  ['cost', 'Cost'],
  ['tokens', 'Tokens'],
] as const
type Point = Timeline['points'][number]

interface Props extends Omit<CardProps, 'children'> {
  timeline: Timeline
  split: string
  unit: Unit
  /** Side by side, to compare; stacked by default, to add up. */
  isGrouped?: boolean
  onOpen: (period: Parameters) => void
}

export const totalOf = ({ points }: Timeline, key: string): Spend =>
  sumSpend(points.flatMap(({ parts }) => parts[key] ?? []))

export function SpendChart({ timeline, split, unit, isGrouped, onOpen, ...card }: Props): ReactNode {
  const { timezone } = useFilters()
  const { step, points } = timeline
  const series = timeline.series.map((one, index) => ({ ...one, colour: colourOf(split, one.key, index) }))
  const format = (spend = noSpend()): string => (unit === 'cost' ? formatCost(spend) : formatTokens(spend))
  const amount = (spend = noSpend()): number => (unit === 'cost' ? (spend.costUsd ?? 0) : totalTokens(spend.tokens))
  const sumOf = ({ parts }: Point): Spend => sumSpend(series.flatMap(({ key }) => parts[key] ?? []))
  const nameOf = ({ from }: Point): string =>
    (step === 'week' ? 'Week of ' : '') +
    formatTime(from, step === 'hour' ? 'moment' : step === 'month' ? 'month' : 'date', timezone)
  const open = (point: Point): void => onOpen(periodOf(point, step))
  const data = points.map((point) => ({ ...point, amounts: series.map(({ key }) => amount(point.parts[key]) || null) }))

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
      <BarChart
        {...FILLS_CARD}
        title={card.title}
        data={data}
        barGap={2}
        barCategoryGap="18%"
        onClick={opening(points, open)}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="from"
          ticks={points.filter((_, index) => index % Math.ceil(points.length / 8) === 0).map(({ from }) => from)}
          interval={0}
          tickFormatter={(from: number) => formatTime(from, step, timezone)}
        />
        <YAxis
          {...AXIS}
          width={48}
          tickCount={4}
          interval={0}
          tickFormatter={unit === 'cost' ? formatAxisUsd : formatShort}
        />
        <Tip<Point>
          describe={(point) => [
            nameOf(point),
            [
              ...series
                .filter(({ key }) => point.parts[key])
                .map((one) => ({ ...one, value: format(point.parts[one.key]) })),
              { label: 'Total', value: format(sumOf(point)) },
            ],
          ]}
        />
        {series.map(({ key, colour }, index) => (
          <Bar
            {...STILL}
            key={key}
            dataKey={`amounts.${index}`}
            fill={colour}
            stackId={isGrouped ? undefined : 'all'}
            maxBarSize={isGrouped ? 26 : 48}
            radius={isGrouped ? [3, 3, 0, 0] : 0}
          />
        ))}
      </BarChart>
      <Legend items={series.map((one) => ({ ...one, value: format(totalOf(timeline, one.key)) }))} />
    </ChartCard>
  )
}
