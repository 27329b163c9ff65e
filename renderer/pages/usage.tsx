import type { ReactNode } from 'react'
import { GROUPINGS, type UsageView } from '../../shared/contract/usage.ts'
import {
  capitalise,
  formatCount,
  formatRatio,
  formatShort,
  formatTokens,
  formatUsd,
  plural,
} from '../../shared/format.ts'
import { promptTokens } from '../../shared/spend.ts'
import { UsageChart } from '../charts/usage-chart.tsx'
import { Card } from '../components/card.tsx'
import { CopyTables } from '../components/copy-tables.tsx'
import { CostStat } from '../components/figures.tsx'
import { Segments } from '../components/inputs.tsx'
import { Loaded } from '../components/loaded.tsx'
import { Notice } from '../components/notice.tsx'
import { Stat, Stats } from '../components/stat.tsx'
import { UsageTable } from '../components/usage-table.tsx'
import { useCall } from '../engine/calls.ts'
import { useLimit } from '../state/limit.ts'
import { change, hrefTo, useFilters, useParameters } from '../state/route.ts'

function Figures({ totals }: Pick<UsageView, 'totals'>): ReactNode {
  return (
    <>
      <CostStat totals={totals} />
      <Stat
        label="Tokens"
        value={formatTokens(totals)}
        hint={
          totals.lowerBound
            ? 'Some requests never logged their final usage'
            : `${formatShort(totals.tokens.output)} of them output`
        }
      />
      <Stat
        label="Requests"
        value={formatCount(totals.requests)}
        hint={`${formatRatio(totals.tokens.cacheRead / (promptTokens(totals.tokens) || 1))} of input came from cache`}
      />
      <Stat
        label="Billed but not logged"
        value={formatUsd(totals.unloggedCostUsd)}
        hint={totals.unloggedCostUsd === null ? 'Not known for this selection' : 'Compaction, titles and the like'}
      />
    </>
  )
}

export function UsagePage(): ReactNode {
  const query = useFilters()
  const parameters = useParameters()
  const by = GROUPINGS.find((grouping) => grouping === parameters.by) ?? 'project'
  const [limit, raiseLimit] = useLimit(30, [query, by])
  const result = useCall('usage', { query, by, limit })
  const totals = result.data?.totals
  return (
    <>
      {totals && totals.unpricedModels.length > 0 && (
        <Notice tone="warn">
          <span>
            There is no price for {totals.unpricedModels.join(', ')}, so the cost leaves out{' '}
            {plural(totals.unpricedRequests, 'request')}.
          </span>
          <a href={hrefTo('/settings')}>Add a price</a>
        </Notice>
      )}
      <Stats>{totals && <Figures totals={totals} />}</Stats>
      <div className="grid">
        <UsageChart />
        <Card
          name="Breakdown"
          title={`By ${by}`}
          actions={
            <>
              <Segments
                label="Group by"
                value={by}
                choices={GROUPINGS.map((one) => [one, capitalise(one)])}
                onChange={(chosen) => change({ by: chosen })}
              />
              <CopyTables />
            </>
          }
        >
          <Loaded result={result}>{(view) => <UsageTable view={view} by={by} onMore={raiseLimit} />}</Loaded>
          {by === 'project' && (
            <p className="hint">
              One project under two paths? <a href={hrefTo('/settings')}>Merge them under Settings.</a>
            </p>
          )}
        </Card>
      </div>
    </>
  )
}
