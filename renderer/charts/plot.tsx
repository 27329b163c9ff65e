import { minIndex } from 'd3-array'
import { scaleLinear } from 'd3-scale'
import { useCallback, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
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

interface Size {
  width: number
  height: number
}

const MARGIN = { top: 8, right: 8, bottom: 26, left: 52 }
const TIP_GAP = 10

/** The size arrives between layout and paint, so a chart is never seen empty. */
function useSize(): [Size | undefined, (box: HTMLDivElement) => () => void] {
  const [size, setSize] = useState<Size>()
  const observe = useCallback((box: HTMLDivElement) => {
    const observer = new ResizeObserver(([entry]) => flushSync(() => setSize(entry!.contentRect)))
    observer.observe(box)
    return () => observer.disconnect()
  }, [])
  return [size, observe]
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
  const [size, observe] = useSize()
  const [active, setActive] = useState(-1)
  const { width = 0, height = 0 } = size ?? {}
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom]
  const x = scaleLinear(xAxis.domain, [left, right])
  const y = scaleLinear(yAxis.domain, [bottom, top])
  const places = points.map((point, index) => x(placeOf?.(point) ?? index))
  const point = points[active]
  const place = places[active] ?? 0
  const reach = placeOf ? 1 : (x(1) - x(0)) / 2

  function indexUnder({ clientX, currentTarget }: MouseEvent): number {
    const pointer = clientX - currentTarget.getBoundingClientRect().left
    return pointer < left ? -1 : minIndex(places, (one) => Math.abs(one - pointer))
  }

  function onClick(event: MouseEvent): void {
    const clicked = points[indexUnder(event)]
    if (clicked) onOpen(clicked, (event.target as SVGElement).dataset.series)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const last = points.length - 1
    const next = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: last }[event.key]
    if (event.altKey || event.metaKey) return
    if (event.key === 'Escape') setActive(-1)
    else if (event.key === 'Enter' && point) onOpen(point)
    else if (next !== undefined) setActive(Math.max(0, Math.min(last, next)))
    else return
    event.preventDefault()
  }

  return (
    <div
      ref={observe}
      className="chart"
      role="application"
      aria-label={title}
      tabIndex={0}
      onPointerMove={(event) => setActive(indexUnder(event))}
      onPointerLeave={() => setActive(-1)}
      onFocus={({ currentTarget }) => !point && currentTarget.matches(':focus-visible') && setActive(0)}
      onBlur={() => setActive(-1)}
      onClick={onClick}
      onKeyDown={onKeyDown}
    >
      {size && (
        <svg aria-hidden>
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
          {point && (
            <path
              fill={placeOf ? 'var(--line-strong)' : 'var(--hover)'}
              d={`M${place - reach},${top}h${2 * reach}V${bottom}h${-2 * reach}z`}
            />
          )}
          {children({ x, y })}
        </svg>
      )}
      {/* A live region, so that the arrow keys are read out. */}
      <div
        className="tip-place"
        role="status"
        style={place < width / 2 ? { left: place + reach + TIP_GAP } : { right: width - place + reach + TIP_GAP }}
      >
        {point && <Tip {...describe(point)} />}
      </div>
    </div>
  )
}
