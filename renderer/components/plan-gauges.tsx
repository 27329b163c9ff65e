import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { windowLabel, type PlanView, type PlanWindow } from '../../shared/contract/plan.ts'
import { capitalise, formatAge, formatPercent, formatTime, UNKNOWN } from '../../shared/format.ts'
import { MINUTE } from '../../shared/time.ts'
import { useCall } from '../engine/calls.ts'
import { colourOfShare, Meter } from './meter.tsx'
import { Stat } from './stat.tsx'

/** Readings age and windows reset with no new line in any log. */
export const usePlan = (): UseQueryResult<PlanView> => useCall('plan', {}, { refetchInterval: MINUTE })

export const windowName = ({ name, folder }: PlanWindow, all: PlanWindow[]): string =>
  capitalise(windowLabel(name)) + (all.some((other) => other.folder !== folder) ? ` · ${folder ?? 'typed'}` : '')

function PlanGauge({ window, name }: { window: PlanWindow; name: string }): ReactNode {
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

export const PlanGauges = ({ windows, most }: { windows: PlanWindow[]; most?: number }): ReactNode =>
  windows
    .slice(0, most)
    .map((window) => <PlanGauge key={window.folder + window.name} window={window} name={windowName(window, windows)} />)
