import type { ReactNode } from 'react'
import { Curve } from 'recharts'
import type { PlanView, PlanWindow } from '../../../shared/contract/plan.ts'
import { formatAge, formatPercent, formatTime, formatWeekdayTime } from '../../../shared/format.ts'
import { DAY, HOUR, iso, type Span } from '../../../shared/time.ts'
import type { Axis } from '../../charts/axes.ts'
import { Legend } from '../../charts/legend.tsx'
import { Plot } from '../../charts/plot.tsx'
import { ChartCard, type CardProps } from '../../components/card.tsx'
import { Table } from '../../components/table.tsx'
import { go, NO_FILTERS } from '../../state/route.ts'

interface Point {
  at: number
  usedPercent: number
  isForecast?: boolean
}

const MOST_POINTS = 300

const isShort = ({ from, until }: Span): boolean => until - from < 2 * DAY

function timeAxis(span: Span): Axis {
  const { from, until } = span
  const unit = isShort(span) ? HOUR : DAY
  const step = Math.ceil((until - from) / unit / 6) * unit
  const ticks = Array.from({ length: 7 }, (_, index) => Math.ceil(from / HOUR) * HOUR + index * step)
  return {
    domain: [from, until],
    ticks: ticks.filter((at) => at < until - step / 4),
    format: (at) => formatTime(at, isShort(span) ? 'clock' : 'day'),
  }
}

export function PlanChart({
  window,
  name,
  hits,
  span,
}: { window: PlanWindow; name: string; hits: PlanView['limitHits'] } & Pick<CardProps, 'span'>): ReactNode {
  const { history, forecast, usedPercent, refilledAt } = window
  const [sampledAt, resetsAt] = [Date.parse(window.sampledAt), Date.parse(window.resetsAt)]
  const every = Math.ceil(history.length / MOST_POINTS)
  const readings = history.filter((_, index) => (history.length - 1 - index) % every === 0)
  const expected = forecast && {
    at: forecast.fullAt ? Date.parse(forecast.fullAt) : resetsAt,
    usedPercent: forecast.percentAtReset,
    isForecast: true,
  }
  const points: Point[] = expected ? [...readings, expected] : readings
  const from = Math.min(points[0]!.at, resetsAt - HOUR)
  const ownHits = hits
    .filter((hit) => (hit.name ?? window.name) === window.name && Date.parse(hit.at) >= from)
    .slice(-20)
  const shown = { from, until: resetsAt }
  const top = Math.max(100, ...points.map((point) => point.usedPercent))
  const open = ({ at }: Point): void =>
    go('/usage', {
      ...NO_FILTERS,
      since: iso(at - (isShort(shown) ? HOUR : DAY)),
      until: iso(at + 1000),
      by: 'session',
    })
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
      <Plot
        title={name}
        points={points}
        placeOf={({ at }) => at}
        xAxis={timeAxis(shown)}
        yAxis={{ domain: [0, top], ticks: [0, 50, 100], format: formatPercent }}
        describe={(point) => ({
          title: formatTime(point.at),
          lines: [
            point.isForecast
              ? { label: 'Forecast', value: formatPercent(Math.round(point.usedPercent)) }
              : { label: 'Used', value: formatPercent(point.usedPercent) },
          ],
        })}
        onOpen={open}
      >
        {({ x, y }) => {
          const used = readings.map((point) => ({ x: x(point.at), y: y(point.usedPercent) }))
          const upright = (at: number): string => `M${x(at)},${y(0)}V${y(top)}`
          return (
            <>
              <Curve className="used-area" type="stepAfter" layout="horizontal" points={used} baseLine={y(0)} />
              <Curve className="used-line" type="stepAfter" points={used} />
              {readings.length < 3 &&
                readings.map((point) => (
                  <circle key={point.at} cx={x(point.at)} cy={y(point.usedPercent)} r={3} fill="var(--accent)" />
                ))}
              {expected && (
                <path
                  className="forecast-line"
                  d={`M${x(sampledAt)},${y(usedPercent)}L${x(expected.at)},${y(expected.usedPercent)}`}
                />
              )}
              <path stroke="var(--line-strong)" d={upright(resetsAt)} />
              <text x={x(resetsAt) - 5} y={y(0) - 6} textAnchor="end">
                resets
              </text>
              <path stroke="var(--bad-mark)" d={ownHits.map(({ at }) => upright(Date.parse(at))).join('')} />
            </>
          )
        }}
      </Plot>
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
