import type { ReactNode } from 'react'
import { Area, CartesianGrid, ComposedChart, Line, ReferenceLine, XAxis, YAxis } from 'recharts'
import { windowLabel, type PlanView, type PlanWindow } from '../../shared/contract/plan.ts'
import { capitalise, formatAge, formatPercent, formatTime, formatWeekdayTime, UNKNOWN } from '../../shared/format.ts'
import { DAY, HOUR, iso } from '../../shared/time.ts'
import { ChartCard, Stat, type CardProps } from '../components/card.tsx'
import { Table } from '../components/table.tsx'
import { go, NO_FILTERS } from '../state/route.ts'
import { AXIS, FILLS_CARD, GRID, Legend, Meter, opening, STILL, Tip } from './parts.tsx'

export const toneOfShare = (share: number): string =>
  share >= 1 ? 'var(--bad-mark)' : share >= 0.8 ? 'var(--warn-mark)' : 'var(--accent)'

export const windowName = ({ name, folder }: PlanWindow, all: PlanWindow[]): string =>
  capitalise(windowLabel(name)) + (all.some((other) => other.folder !== folder) ? ` · ${folder ?? 'typed'}` : '')

export function PlanGauge({ window, name }: { window: PlanWindow; name: string }): ReactNode {
  const { state, usedPercent, resetsAt, sampledAt, typed } = window
  if (state === 'reset')
    return <Stat label={name} value={UNKNOWN} hint={`It has reset since the last reading, ${formatAge(sampledAt)}`} />

  return (
    <Stat
      label={name}
      value={`${formatPercent(usedPercent)} used`}
      aside={formatAge(sampledAt)}
      hint={`Resets ${formatTime(resetsAt, 'weekdayClock')}${typed ? ' · typed' : ''}${state === 'stale' ? ' · stale' : ''}`}
    >
      <Meter label={name} share={usedPercent / 100} tone={toneOfShare(usedPercent / 100)} />
    </Stat>
  )
}

interface Point {
  at: number
  usedPercent?: number
  expected?: number
}

const MOST_POINTS = 300

export function PlanChart({
  window,
  name,
  hits,
  span,
}: { window: PlanWindow; name: string; hits: PlanView['limitHits'] } & Pick<CardProps, 'span'>): ReactNode {
  const { history, forecast, usedPercent, refilledAt } = window
  const [sampledAt, resetsAt] = [Date.parse(window.sampledAt), Date.parse(window.resetsAt)]
  const every = Math.ceil(history.length / MOST_POINTS)
  const points: Point[] = history
    .filter((_, index) => (history.length - 1 - index) % every === 0)
    .map((point) => (point.at === sampledAt ? { ...point, expected: usedPercent } : point))
  if (forecast)
    points.push({ at: forecast.fullAt ? Date.parse(forecast.fullAt) : resetsAt, expected: forecast.percentAtReset })
  const from = Math.min(points[0]!.at, resetsAt - HOUR)
  const ownHits = hits
    .filter((hit) => (hit.name ?? window.name) === window.name && Date.parse(hit.at) >= from)
    .slice(-20)
  const isShort = resetsAt - from < 2 * DAY
  const step = isShort ? Math.ceil((resetsAt - from) / HOUR / 6) * HOUR : Math.ceil((resetsAt - from) / DAY / 6) * DAY
  const ticks = Array.from({ length: 7 }, (_, index) => Math.ceil(from / HOUR) * HOUR + index * step).filter(
    (at) => at < resetsAt - step / 4,
  )
  const open = ({ at }: Point): void =>
    go('/usage', { ...NO_FILTERS, since: iso(at - (isShort ? HOUR : DAY)), until: iso(at + 1000), by: 'session' })
  const table = (
    <Table
      label={`Readings of the ${name}`}
      rows={history.toReversed()}
      onOpen={open}
      columns={[
        { head: 'Read', cell: ({ at }) => formatTime(at, 'moment') },
        { head: 'Used', cell: (point) => formatPercent(point.usedPercent), isFigure: true },
      ]}
    />
  )
  const title =
    forecast?.words ??
    (window.state === 'reset' ? `${name}: no reading since it reset` : `${name}: too early for a forecast`)
  return (
    <ChartCard
      name={`History of the ${name}`}
      title={title}
      hint={`Percent used. It resets on ${formatWeekdayTime(resetsAt)}.${refilledAt ? ` It was refilled ${formatAge(refilledAt)}.` : ''}`}
      span={span}
      table={table}
    >
      <ComposedChart {...FILLS_CARD} title={name} data={points} onClick={opening(points, open)}>
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="at"
          type="number"
          domain={[from, resetsAt]}
          ticks={ticks}
          interval={0}
          tickFormatter={(at: number) => formatTime(at, isShort ? 'clock' : 'day')}
        />
        <YAxis {...AXIS} width={44} domain={[0, 100]} ticks={[0, 50, 100]} interval={0} tickFormatter={formatPercent} />
        <Tip<Point>
          describe={(point) => [
            formatTime(point.at),
            [
              point.usedPercent === undefined
                ? { label: 'Forecast', value: formatPercent(Math.round(point.expected!)) }
                : { label: 'Used', value: formatPercent(point.usedPercent) },
            ],
          ]}
        />
        <Area
          {...STILL}
          type="stepAfter"
          dataKey="usedPercent"
          stroke="var(--accent)"
          strokeWidth={2}
          fill="var(--accent)"
          fillOpacity={0.12}
          dot={history.length < 3}
        />
        <Line
          {...STILL}
          dataKey="expected"
          stroke="var(--text-quiet)"
          strokeWidth={1.5}
          strokeDasharray="4 4"
          dot={false}
        />
        <ReferenceLine
          x={resetsAt}
          stroke="var(--line-strong)"
          label={{ value: 'resets', position: 'insideBottomRight', ...AXIS.tick }}
        />
        {ownHits.map(({ at }) => (
          <ReferenceLine key={at} x={Date.parse(at)} stroke="var(--bad-mark)" />
        ))}
      </ComposedChart>
      <Legend
        items={[
          { label: 'Used', colour: 'var(--accent)' },
          ...(forecast ? [{ label: 'Forecast (dashed)', colour: 'var(--text-quiet)' }] : []),
          ...(ownHits.length > 0 ? [{ label: 'Limit hit (upright line)', colour: 'var(--bad-mark)' }] : []),
        ]}
      />
    </ChartCard>
  )
}
