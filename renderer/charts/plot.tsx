import { useRef, type ReactNode } from 'react'
import { Line, LineChart, Tooltip, useXAxisScale, useYAxisScale, XAxis, YAxis } from 'recharts'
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

const MARGIN = { top: 8, right: 8, bottom: 26, left: 52 }
/** The axes only give the scales. Recharts' own ticks and grid would take longer to draw than the rest of the page. */
const AXIS = { type: 'number', hide: true, allowDataOverflow: true } as const

function Marks({ xAxis, yAxis, draw }: { xAxis: Axis; yAxis: Axis; draw: (scales: Scales) => ReactNode }): ReactNode {
  const scales = { x: useXAxisScale(), y: useYAxisScale() }
  if (!scales.x || !scales.y) return null
  const { x, y } = scales as Scales
  const [left, right, bottom] = [x(xAxis.domain[0]), x(xAxis.domain[1]), y(yAxis.domain[0])]
  return (
    <>
      <path stroke="var(--line)" d={yAxis.ticks.map((tick) => `M${left},${y(tick)}H${right}`).join('')} />
      {yAxis.ticks.map((tick) => (
        <text key={`y${tick}`} x={left - 8} y={y(tick)} textAnchor="end" dominantBaseline="central">
          {yAxis.format(tick)}
        </text>
      ))}
      {xAxis.ticks.map((tick) => (
        <text key={`x${tick}`} x={x(tick)} y={bottom + 17} textAnchor="middle">
          {xAxis.format(tick)}
        </text>
      ))}
      {draw({ x, y })}
    </>
  )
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
        margin={MARGIN}
        data={points.map((point, index) => ({ place: placeOf?.(point) ?? index }))}
        onClick={({ activeIndex }, { target }) =>
          activeIndex !== null && onOpen(points[Number(activeIndex)]!, (target as SVGElement).dataset.series)
        }
      >
        <XAxis {...AXIS} dataKey="place" domain={xAxis.domain} />
        <YAxis {...AXIS} domain={yAxis.domain} />
        <Tooltip
          includeHidden
          isAnimationActive={false}
          cursor={{ stroke: 'var(--line-strong)' }}
          content={({ active, activeIndex }) => {
            const point = points[Number(activeIndex ?? -1)]
            reached.current = point ?? reached.current
            return <div role="status">{active && point && <Tip {...describe(point)} />}</div>
          }}
        />
        {/* The tooltip needs a series to follow. */}
        <Line dataKey="place" hide />
        <Marks xAxis={xAxis} yAxis={yAxis} draw={children} />
      </LineChart>
    </div>
  )
}
