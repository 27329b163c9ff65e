import type { ReactNode } from 'react'
import { Bar, BarChart, CartesianGrid, Line, LineChart, XAxis, YAxis } from 'recharts'
import { TRIGGER_NAMES } from '../../shared/contract/labels.ts'
import type { EffortStep, EscalationsView, Track, Verdict } from '../../shared/contract/work.ts'
import { LEVELS, rank } from '../../shared/effort.ts'
import { formatCount, formatLevel, formatStepCost, formatTime, formatUsd, plural } from '../../shared/format.ts'
import { EffortBadge, VerdictBadge } from '../components/badges.tsx'
import { ChartCard, type CardProps } from '../components/card.tsx'
import { Empty } from '../components/loaded.tsx'
import { Table } from '../components/table.tsx'
import { go, showHelper, useFilters } from '../state/route.ts'
import { AXIS, FILLS_CARD, GRID, opening, STILL, Tip } from './parts.tsx'

const VERDICT_PATHS = { pass: 'M-3.2 0 -1 2.4 3.2 -2.4', fail: 'M-2.6 -2.6 2.6 2.6 M2.6 -2.6 -2.6 2.6' }

/** A dot whose shape, as well as its colour, tells the next check's verdict. */
function VerdictDot({ x, y, verdict }: { x: number; y: number; verdict: Verdict | null }): ReactNode {
  return (
    <g transform={`translate(${x} ${y})`} className={`verdict-dot ${verdict ?? ''}`}>
      <circle r={verdict ? 7.5 : 4.5} />
      {verdict && <path d={VERDICT_PATHS[verdict]} />}
    </g>
  )
}

export const VerdictLegend = (): ReactNode => (
  <div className="legend">
    {(
      [
        ['pass', 'Next check passed'],
        ['fail', 'Failed'],
        [null, 'No verdict yet'],
      ] as const
    ).map(([verdict, label]) => (
      <span key={label} className="swatch">
        <svg width={15} height={15} viewBox="-8 -8 16 16" aria-hidden>
          <VerdictDot x={0} y={0} verdict={verdict} />
        </svg>
        {label}
      </span>
    ))}
  </div>
)

const openMark = ({ helperKey }: { helperKey: string | null }, sessionId: string): void =>
  helperKey ? showHelper(helperKey) : go('/usage', { session: sessionId, role: 'main', by: 'effort' })

export function StepTable({ steps, showsWhere }: { steps: EffortStep[]; showsWhere?: boolean }): ReactNode {
  const { timezone } = useFilters()
  return (
    <Table
      label="Steps"
      rows={steps}
      onOpen={(step) => openMark(step, step.sessionId)}
      columns={[
        showsWhere
          ? { head: 'Where', cell: ({ trackName }) => trackName, isText: true }
          : {
              head: 'Set off by',
              cell: ({ trigger, reason }) => (
                <>
                  {TRIGGER_NAMES[trigger]}
                  {reason && <span className="hint wraps">{reason}</span>}
                </>
              ),
              isText: true,
            },
        ...(showsWhere
          ? []
          : [
              {
                head: 'When',
                cell: ({ at }: EffortStep) => <span className="quiet">{formatTime(at, 'moment', timezone)}</span>,
                isExtra: true,
              },
            ]),
        {
          head: 'Step',
          cell: ({ kind, from, to, asked }) =>
            kind === 'held'
              ? `held at ${formatLevel(to, asked)} by the cap`
              : `${from} → ${formatLevel(to, asked)}${kind === 'down' ? ', down' : ''}`,
        },
        { head: 'Change in cost', cell: formatStepCost, isFigure: true },
        { head: 'Next check', cell: ({ nextVerdict }) => <VerdictBadge verdict={nextVerdict} /> },
      ]}
    />
  )
}

export function escalationAnswer({ count, checked, passed }: EscalationsView): string {
  if (count === 0) return 'Effort never stepped up'
  return checked > 0
    ? `${plural(count, 'escalation')}; ${formatCount(passed)} of ${formatCount(checked)} checked then passed`
    : plural(count, 'escalation')
}

/** Each escalation as a stroke from the old level to the new. */
export function EscalationEvents({ view, span }: { view: EscalationsView } & Pick<CardProps, 'span'>): ReactNode {
  const { timezone } = useFilters()
  const steps = view.escalations.map((step, index) => ({ ...step, index, range: [rank(step.from), rank(step.to)] }))
  const hint = `Effort level before and after${steps.length < view.count ? `, the last ${steps.length}` : ''}`
  return (
    <ChartCard
      name="Escalation events"
      title={escalationAnswer(view)}
      hint={hint}
      span={span}
      table={<StepTable steps={steps} showsWhere />}
    >
      {steps.length === 0 ? (
        <Empty>An escalation is a build that runs higher after a FAIL, or a raise of your own with /effort.</Empty>
      ) : (
        <>
          <BarChart
            {...FILLS_CARD}
            title="Escalation events"
            data={steps}
            onClick={opening(steps, (step) => openMark(step, step.sessionId))}
          >
            <CartesianGrid {...GRID} syncWithTicks />
            <XAxis
              {...AXIS}
              dataKey="index"
              interval={Math.floor(steps.length / 6)}
              tickFormatter={(index: number) => (steps[index] ? formatTime(steps[index].at, 'day', timezone) : '')}
            />
            <YAxis
              {...AXIS}
              width={56}
              domain={[-0.3, 4.2]}
              ticks={[0, 1, 2, 3, 4]}
              interval={0}
              tickFormatter={(height: number) => LEVELS[height]!}
            />
            <Tip<EffortStep>
              describe={(step) => [
                step.trackName,
                [
                  { label: TRIGGER_NAMES[step.trigger], value: `${step.from} → ${formatLevel(step.to, step.asked)}` },
                  { label: 'Change in cost', value: formatStepCost(step) },
                ],
              ]}
            />
            <Bar
              {...STILL}
              dataKey="range"
              shape={({ x, y, width, height, payload }) => (
                <g>
                  <rect
                    x={x + width / 2 - 2}
                    y={y}
                    width={4}
                    height={height}
                    rx={2}
                    fill={`var(--effort-${(payload as EffortStep).to})`}
                  />
                  <VerdictDot x={x + width / 2} y={y} verdict={(payload as EffortStep).nextVerdict} />
                </g>
              )}
            />
          </BarChart>
          <VerdictLegend />
        </>
      )}
    </ChartCard>
  )
}

const MOST_POINTS = 40

/** Effort over rounds, on the model's own ladder. */
export function TrackChart({ track }: { track: Track }): ReactNode {
  const { timezone } = useFilters()
  const ladder = LEVELS.filter(
    (level) => track.ladder.includes(level) || track.points.some((point) => point.level === level),
  )
  const points = track.points
    .map((point, index) => ({ ...point, number: index + 1, height: ladder.indexOf(point.level) }))
    .slice(-MOST_POINTS)
  type Point = (typeof points)[number]
  const isMain = points[0]?.helperKey === null
  const nameOf = ({ number, at }: Point): string => (isMain ? formatTime(at, 'clock', timezone) : `Round ${number}`)
  return (
    <LineChart
      {...FILLS_CARD}
      title={`Effort over ${track.name}`}
      data={points}
      onClick={opening(points, (point) => openMark(point, track.sessionId))}
    >
      <CartesianGrid {...GRID} syncWithTicks />
      <XAxis
        {...AXIS}
        dataKey="number"
        padding={{ left: 30, right: 30 }}
        interval={Math.floor(points.length / 6)}
        tickFormatter={(number: number) => nameOf(points.find((point) => point.number === number) ?? points[0]!)}
      />
      <YAxis
        {...AXIS}
        width={56}
        domain={[-0.4, ladder.length - 0.8]}
        ticks={ladder.map((_, index) => index)}
        interval={0}
        tickFormatter={(height: number) => ladder[height]!}
      />
      <Tip<Point>
        describe={(point) => [
          nameOf(point),
          [
            { label: 'Effort', value: formatLevel(point.level, track.asked) },
            { label: isMain ? 'Cost a request' : 'Cost', value: formatUsd(point.costUsd) },
          ],
        ]}
      />
      <Line
        {...STILL}
        type="stepAfter"
        dataKey="height"
        stroke="var(--effort-high)"
        strokeWidth={2}
        activeDot={false}
        dot={({ cx = 0, cy = 0, payload }) => (
          <VerdictDot key={(payload as Point).number} x={cx} y={cy} verdict={(payload as Point).nextVerdict} />
        )}
      />
    </LineChart>
  )
}

export function TrackTable({ track }: { track: Track }): ReactNode {
  const { timezone } = useFilters()
  return (
    <Table
      label={`Effort over ${track.name}`}
      rows={track.points}
      onOpen={(point) => openMark(point, track.sessionId)}
      columns={[
        { head: 'Started', cell: ({ at }) => formatTime(at, 'moment', timezone) },
        { head: 'Effort', cell: ({ level }) => <EffortBadge level={level} asked={track.asked} /> },
        {
          head: track.points[0]?.helperKey ? 'Cost' : 'Cost a request',
          cell: ({ costUsd }) => formatUsd(costUsd),
          isFigure: true,
        },
        { head: 'Next check', cell: ({ nextVerdict }) => <VerdictBadge verdict={nextVerdict} /> },
      ]}
    />
  )
}
