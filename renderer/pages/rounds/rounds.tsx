import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import type { RoundsView } from '../../../shared/contract/work.ts'
import { formatCost, formatRatio, plural, UNKNOWN } from '../../../shared/format.ts'
import { Card } from '../../components/card.tsx'
import { CopyTables } from '../../components/copy-tables.tsx'
import { StagesStat } from '../../components/figures.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { Empty } from '../../components/notice.tsx'
import { Stat, Stats } from '../../components/stat.tsx'
import { ShowMore } from '../../components/table.tsx'
import { useCall } from '../../engine/calls.ts'
import { useLimit } from '../../state/limit.ts'
import { hrefTo, openDialog, useFilters } from '../../state/route.ts'
import { ByLevelOrDay, Parts, PassRates } from './comparison.tsx'
import { Flags } from './flags.tsx'
import { StageTable } from './stage-table.tsx'

function Figures({ view }: { view: RoundsView }): ReactNode {
  const { ratio, passedStages, passedStageCost } = view
  const basis =
    ratio.stages > 0
      ? `${ratio.approximate ? 'From lower bounds, in' : 'Per round, in'} ${plural(ratio.stages, 'stage')} with both`
      : 'No stage has both yet'
  return (
    <Stats>
      <Stat label="Check to build, in tokens" value={formatRatio(ratio.tokens)} hint={basis} />
      <Stat label="Check to build, in dollars" value={formatRatio(ratio.costUsd)} hint={basis} />
      <StagesStat view={view} />
      <Stat
        label="Cost of a passed stage"
        value={passedStages ? formatCost(passedStageCost, passedStages) : UNKNOWN}
        hint="Its builds and checks, on average"
      />
    </Stats>
  )
}

export function RoundsPage(): ReactNode {
  const query = useFilters()
  const [limit, raiseLimit] = useLimit(15, query)
  const result = useCall('rounds', { query, limit })
  const actions = (
    <>
      <CopyTables />
      <button className="primary" onClick={() => openDialog('export')}>
        <Download /> Export
      </button>
    </>
  )
  return (
    <Loaded result={result}>
      {(view) =>
        view.stageCount === 0 ? (
          <Card title="No build or check rounds">
            <Empty>
              <span>
                Rounds appear when helpers build or check work. If yours were missed, correct their role under{' '}
                <a href={hrefTo('/helpers')}>Helpers</a>. To start a loop, install the kit under{' '}
                <a href={hrefTo('/policy')}>Policy</a>.
              </span>
            </Empty>
          </Card>
        ) : (
          <>
            <Figures view={view} />
            <div className="grid">
              <Card title="Stages" hint="Newest first. Open a stage to see or correct its rounds." actions={actions}>
                <StageTable stages={view.stages} />
                <ShowMore shown={view.stages.length} count={view.stageCount} onMore={raiseLimit} />
              </Card>
              <Flags view={view} />
              <Parts view={view} />
              <ByLevelOrDay view={view} />
              <PassRates view={view} />
            </div>
          </>
        )
      }
    </Loaded>
  )
}
