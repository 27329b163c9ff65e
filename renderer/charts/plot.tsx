import { useRef, type ReactNode } from 'react'
import { CartesianGrid, Line, LineChart, Tooltip, useXAxisScale, useYAxisScale, XAxis, YAxis } from 'recharts'
import type { Axis } from './axes.ts'
import { Tip, type TipText } from './tip.tsx'

/** From a value on an axis to pixels. */
export type Scales = Record<'x' | 'y', (value: number) => number>

interface Props<Point> {
  title: string
  points: Point[]
  xAxis: Axis
  yAxis: Axis
  /** Where a point stands. By default it fills the slot at its index. */
  placeOf?: (point: Point) => number
  describe: (point: Point) => TipText
  /** `series` is that of the mark that was clicked, if one was. */
  onOpen: (point: Point, series?: string) => void
  children: (scales: Scales) => ReactNode
}

const AXIS = {
  type: 'number',
  interval: 0,
  tickLine: false,
  axisLine: false,
  tick: { fill: 'var(--text-quiet)', fontSize: 11 },
} as const

function Marks({ draw }: { draw: (scales: Scales) => ReactNode }): ReactNode {
  const [x, y] = [useXAxisScale(), useYAxisScale()]
  return x && y && draw({ x, y } as Scales)
}

/** The axes, the grid, the tooltip and the keys that every chart shares. Its children draw the marks. */
export function Plot<Point>({
  title,
  points,
  xAxis,
  yAxis,
  placeOf,
  describe,
  onOpen,
  children,
}: Props<Point>): ReactNode {
  // Recharts tells only the tooltip which point the keys have reached.
  const reached = useRef<Point>(undefined)
  return (
    <div className="chart" onKeyDown={({ key }) => key === 'Enter' && reached.current && onOpen(reached.current)}>
      <LineChart
        responsive
        width="100%"
        height="100%"
        title={title}
        // A click takes the point under the last move, which must not wait for a frame.
        throttledEvents={[]}
        margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
        data={points.map((point, index) => ({ point, place: placeOf?.(point) ?? index, height: 0 }))}
        onClick={({ activeIndex }, { target }) =>
          activeIndex !== null && onOpen(points[Number(activeIndex)]!, (target as SVGElement).dataset.series)
        }
      >
        <CartesianGrid vertical={false} stroke="var(--line)" syncWithTicks />
        <XAxis {...AXIS} dataKey="place" domain={xAxis.domain} ticks={xAxis.ticks} tickFormatter={xAxis.format} />
        <YAxis {...AXIS} width={56} domain={yAxis.domain} ticks={yAxis.ticks} tickFormatter={yAxis.format} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--line-strong)' }}
          content={({ active, payload }) => {
            const point = payload[0]?.payload.point as Point | undefined
            reached.current = point ?? reached.current
            return <div role="status">{active && point && <Tip {...describe(point)} />}</div>
          }}
        />
        <Line dataKey="height" stroke="none" dot={false} activeDot={false} isAnimationActive={false} />
        <Marks draw={children} />
      </LineChart>
    </div>
  )
}
