import type { ReactNode } from 'react'
import { TRIGGER_NAMES } from '../../../shared/contract/labels.ts'
import type { EscalationsView } from '../../../shared/contract/work.ts'
import { LEVELS, rank } from '../../../shared/effort.ts'
import { formatCount, formatLevel, formatStepCost, formatTime, plural } from '../../../shared/format.ts'
import { ladderAxis, slotAxis } from '../../charts/axes.ts'
import { Plot } from '../../charts/plot.tsx'
import { VerdictDot, VerdictLegend } from '../../charts/verdict-dot.tsx'
import { ChartCard, type CardProps } from '../../components/card.tsx'
import { Empty } from '../../components/notice.tsx'
import { openStep, StepTable } from '../../components/step-table.tsx'
import { useFilters } from '../../state/route.ts'

function answerOf({ count, checked, passed }: EscalationsView): string {
  if (count === 0) return 'Effort never stepped up'
  return checked > 0
    ? `${plural(count, 'escalation')}; ${formatCount(passed)} of ${formatCount(checked)} checked then passed`
    : plural(count, 'escalation')
}

/** Each escalation as a stroke from the old level to the new. */
export function EscalationEvents({ view, span }: { view: EscalationsView } & Pick<CardProps, 'span'>): ReactNode {
  const { timezone } = useFilters()
  const steps = view.escalations
  const hint = `Effort level before and after${steps.length < view.count ? `, the last ${steps.length}` : ''}`
  return (
    <ChartCard
      name="Escalation events"
      title={answerOf(view)}
      hint={hint}
      span={span}
      table={<StepTable steps={steps} showsWhere />}
    >
      {steps.length === 0 ? (
        <Empty>An escalation is a build that runs higher after a FAIL, or a raise of your own with /effort.</Empty>
      ) : (
        <>
          <Plot
            title="Escalation events"
            points={steps}
            xAxis={slotAxis(steps, ({ at }) => formatTime(at, 'day', timezone))}
            yAxis={ladderAxis(LEVELS)}
            describe={(step) => ({
              title: step.trackName,
              lines: [
                { label: TRIGGER_NAMES[step.trigger], value: `${step.from} → ${formatLevel(step.to, step.asked)}` },
                { label: 'Change in cost', value: formatStepCost(step) },
              ],
            })}
            onOpen={(step) => openStep(step, step.sessionId)}
          >
            {({ x, y }) =>
              steps.map(({ from, to, nextVerdict }, slot) => (
                <g key={slot}>
                  <path
                    className="step-stroke"
                    stroke={`var(--effort-${to})`}
                    d={`M${x(slot)},${y(rank(from))}V${y(rank(to))}`}
                  />
                  <VerdictDot x={x(slot)} y={y(rank(to))} verdict={nextVerdict} />
                </g>
              ))
            }
          </Plot>
          <VerdictLegend />
        </>
      )}
    </ChartCard>
  )
}
