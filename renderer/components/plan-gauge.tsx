import type { ReactNode } from 'react'
import { windowLabel, type PlanWindow } from '../../shared/contract/plan.ts'
import { capitalise, formatAge, formatPercent, formatTime, UNKNOWN } from '../../shared/format.ts'
import { Stat } from './card.tsx'
import { colourOfShare, Meter } from './meter.tsx'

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
      <Meter label={name} share={usedPercent / 100} colour={colourOfShare(usedPercent / 100)} />
    </Stat>
  )
}
