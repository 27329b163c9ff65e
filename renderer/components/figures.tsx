import type { ReactNode } from 'react'
import type { UsageView } from '../../shared/contract/usage.ts'
import type { RoundsView } from '../../shared/contract/work.ts'
import { formatCost, formatCount, formatTokens, formatUsd, plural } from '../../shared/format.ts'
import { Stat } from './stat.tsx'

export function CostStat({ totals }: { totals: UsageView['totals'] }): ReactNode {
  const { unpricedModels, unloggedCostUsd } = totals
  const hint =
    unpricedModels.length > 0
      ? `${plural(unpricedModels.length, 'model')} unpriced`
      : unloggedCostUsd
        ? `and ${formatUsd(unloggedCostUsd)} billed but not logged`
        : `${formatTokens(totals)} tokens at list prices`
  return <Stat label="API-equivalent cost" value={formatCost(totals)} hint={hint} />
}

export const StagesStat = ({ view: { passedStages, stageCount, build, verify } }: { view: RoundsView }): ReactNode => (
  <Stat
    label="Stages passed"
    value={`${formatCount(passedStages)} of ${formatCount(stageCount)}`}
    hint={`${plural(build.rounds, 'build')}, ${plural(verify.rounds, 'check')}`}
  />
)
