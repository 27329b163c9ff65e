import { Download, TriangleAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { RULE_NAMES } from '../../../shared/contract/labels.ts'
import type { RoundsView } from '../../../shared/contract/work.ts'
import { formatCost, formatCount, formatRatio, formatTime, plural, UNKNOWN } from '../../../shared/format.ts'
import { Pill } from '../../components/badges.tsx'
import { Card, CopyTables, Stat, Stats } from '../../components/card.tsx'
import { Empty, Loaded } from '../../components/loaded.tsx'
import { ShowMore, Table } from '../../components/table.tsx'
import { useCall } from '../../engine/calls.ts'
import { change, hrefTo, openDialog, showHelper, useFilters } from '../../state/route.ts'
import { ByLevelOrDay, Parts, PassRates } from './comparison.tsx'
import { StageTable } from './stage-table.tsx'

function Flags({ view: { breaches, breachCount, warnings } }: { view: RoundsView }): ReactNode {
  const { timezone } = useFilters()
  const flags = [
    ...breaches.toReversed().map((flag) => ({ ...flag, isBreach: true })),
    ...warnings.toReversed().map((flag) => ({ ...flag, isBreach: false })),
  ]
  if (flags.length === 0) return null
  return (
    <Card
      name="The loop's rules"
      title={
        breachCount > 0
          ? `${plural(breachCount, 'breach', 'breaches')} of the loop's rules`
          : "Warnings from the loop's rules"
      }
      hint={breachCount > breaches.length && `The latest ${breaches.length} are listed`}
      actions={<CopyTables />}
    >
      <Table
        label="Breaches and warnings"
        rows={flags}
        onOpen={({ helperKey, stageId }) => (helperKey ? showHelper(helperKey) : change({ stage: stageId }))}
        columns={[
          {
            head: 'Rule',
            cell: ({ rule, isBreach }) => (
              <Pill tone={isBreach ? 'bad' : 'warn'} Icon={isBreach ? TriangleAlert : undefined}>
                {RULE_NAMES[rule]}
              </Pill>
            ),
          },
          { head: 'Evidence', cell: ({ evidence }) => <span className="wraps">{evidence}</span>, isText: true },
          { head: 'When', cell: ({ at }) => <span className="quiet">{formatTime(at, 'moment', timezone)}</span> },
        ]}
      />
    </Card>
  )
}

function Figures({
  view: { ratio, passedStages, stageCount, passedStageCost, build, verify },
}: {
  view: RoundsView
}): ReactNode {
  const basis =
    ratio.stages > 0
      ? `${ratio.approximate ? 'From lower bounds, in' : 'Per round, in'} ${plural(ratio.stages, 'stage')} with both`
      : 'No stage has both yet'
  return (
    <Stats>
      <Stat label="Check to build, in tokens" value={formatRatio(ratio.tokens)} hint={basis} />
      <Stat label="Check to build, in dollars" value={formatRatio(ratio.costUsd)} hint={basis} />
      <Stat
        label="Stages passed"
        value={`${formatCount(passedStages)} of ${formatCount(stageCount)}`}
        hint={`${plural(build.rounds, 'build')}, ${plural(verify.rounds, 'check')}`}
      />
      <Stat
        label="Cost of a passed stage"
        value={passedStages ? formatCost(passedStageCost, passedStages) : UNKNOWN}
        hint="Its builds and checks, on average"
      />
    </Stats>
  )
}

export function RoundsPage(): ReactNode {
  const [limit, setLimit] = useState(15)
  const result = useCall('rounds', { query: useFilters(), limit })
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
                <ShowMore shown={view.stages.length} count={view.stageCount} onMore={() => setLimit(limit * 3)} />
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
