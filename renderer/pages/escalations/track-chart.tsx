import type { ReactNode } from 'react'
import { Curve } from 'recharts'
import type { Track } from '../../../shared/contract/work.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { formatLevel, formatTime, formatUsd } from '../../../shared/format.ts'
import { ladderAxis, slotAxis } from '../../charts/axes.ts'
import { Plot } from '../../charts/plot.tsx'
import { VerdictDot } from '../../charts/verdict-dot.tsx'
import { EffortBadge, VerdictBadge } from '../../components/badges.tsx'
import { openStep } from '../../components/step-table.tsx'
import { Table } from '../../components/table.tsx'
import { useFilters } from '../../state/route.ts'

const MOST_POINTS = 40

const isMainThread = ({ points }: Track): boolean => points[0]?.helperKey === null
const costNameOf = (track: Track): string => (isMainThread(track) ? 'Cost a request' : 'Cost')

/** Effort over rounds, on the model's own ladder. */
export function TrackChart({ track }: { track: Track }): ReactNode {
  const { timezone } = useFilters()
  const ladder = LEVELS.filter(
    (level) => track.ladder.includes(level) || track.points.some((point) => point.level === level),
  )
  const points = track.points
    .map((point, index) => ({ ...point, number: index + 1, rung: ladder.indexOf(point.level) }))
    .slice(-MOST_POINTS)
  type Point = (typeof points)[number]
  const nameOf = ({ number, at }: Point): string =>
    isMainThread(track) ? formatTime(at, 'clock', timezone) : `Round ${number}`
  return (
    <Plot
      title={`Effort over ${track.name}`}
      points={points}
      xAxis={slotAxis(points, nameOf, 4)}
      yAxis={ladderAxis(ladder)}
      describe={(point) => ({
        title: nameOf(point),
        lines: [
          { label: 'Effort', value: formatLevel(point.level, track.asked) },
          { label: costNameOf(track), value: formatUsd(point.costUsd) },
        ],
      })}
      onOpen={(point) => openStep(point, track.sessionId)}
    >
      {({ x, y }) => (
        <>
          <Curve
            className="track-line"
            type="stepAfter"
            points={points.map(({ rung }, slot) => ({ x: x(slot), y: y(rung) }))}
          />
          {points.map(({ rung, nextVerdict }, slot) => (
            <VerdictDot key={slot} x={x(slot)} y={y(rung)} verdict={nextVerdict} />
          ))}
        </>
      )}
    </Plot>
  )
}

export function TrackTable({ track }: { track: Track }): ReactNode {
  const { timezone } = useFilters()
  return (
    <Table
      label={`Effort over ${track.name}`}
      rows={track.points}
      onOpen={(point) => openStep(point, track.sessionId)}
      columns={[
        { head: 'Started', cell: ({ at }) => formatTime(at, 'moment', timezone) },
        { head: 'Effort', cell: ({ level }) => <EffortBadge level={level} asked={track.asked} /> },
        {
          head: costNameOf(track),
          cell: ({ costUsd }) => formatUsd(costUsd),
          isFigure: true,
        },
        { head: 'Next check', cell: ({ nextVerdict }) => <VerdictBadge verdict={nextVerdict} /> },
      ]}
    />
  )
}
