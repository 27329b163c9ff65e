import type { ReactNode } from 'react'
import { TRIGGER_NAMES } from '../../shared/contract/labels.ts'
import type { EffortStep } from '../../shared/contract/work.ts'
import { formatLevel, formatStepCost, formatTime } from '../../shared/format.ts'
import { go, showHelper, useFilters } from '../state/route.ts'
import { VerdictBadge } from './badges.tsx'
import { Table } from './table.tsx'

/** The main thread has no helper to show, so its steps lead to its usage by effort. */
export const openStep = ({ helperKey }: { helperKey: string | null }, sessionId: string): void =>
  helperKey ? showHelper(helperKey) : go('/usage', { session: sessionId, role: 'main', by: 'effort' })

export function StepTable({ steps, showsWhere }: { steps: EffortStep[]; showsWhere?: boolean }): ReactNode {
  const { timezone } = useFilters()
  return (
    <Table
      label="Steps"
      rows={steps}
      onOpen={(step) => openStep(step, step.sessionId)}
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
