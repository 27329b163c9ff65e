import { useState, type ReactNode } from 'react'
import { OTHER_SERIES, type Timeline } from '../../shared/contract/usage.ts'
import { formatRatio } from '../../shared/format.ts'
import { sumSpend } from '../../shared/spend.ts'
import { Card, type CardProps } from '../components/card.tsx'
import { Select } from '../components/inputs.tsx'
import { Loaded } from '../components/loaded.tsx'
import { costName } from '../components/meter.tsx'
import { Empty } from '../components/notice.tsx'
import { useCall } from '../engine/calls.ts'
import { go, useFilters } from '../state/route.ts'
import { amountOf, SpendChart, totalOf, UNIT_NAMES, UnitSwitch, type Unit } from './spend-chart.tsx'

const SPLITS = (['project', 'model', 'role', 'effort'] as const).map((split) => [split, `By ${split}`] as const)

function answerOf(timeline: Timeline, unit: Unit): string {
  const totals = timeline.series.map(({ key, label }) => ({ key, label, ...totalOf(timeline, key) }))
  const top = totals
    .filter(({ key }) => key !== OTHER_SERIES)
    .reduce((best, one) => (amountOf(one, unit) > amountOf(best, unit) ? one : best))
  const whole = sumSpend(totals)
  const share = amountOf(top, unit) / amountOf(whole, unit)
  if (share) return `${top.label} took ${formatRatio(share)} of the ${unit === 'cost' ? costName(whole) : unit}`
  return unit === 'cost' && whole.unpricedRequests > 0 ? 'None of this has a price' : 'Nothing was spent'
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
      {(timeline) =>
        timeline.points.length === 0 ? (
          <Card title="Spend over time" span={span}>
            <Empty>No requests in this selection.</Empty>
          </Card>
        ) : (
          <SpendChart
            name="Spend over time"
            title={answerOf(timeline, unit)}
            hint={`${UNIT_NAMES[unit]} by ${timeline.step}`}
            {...{ actions, span, timeline, split, unit }}
            onOpen={(period) => go('/usage', { ...period, by: 'session' })}
          />
        )
      }
    </Loaded>
  )
}
