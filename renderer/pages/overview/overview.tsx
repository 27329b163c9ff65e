import { useState, type ReactNode } from 'react'
import { ratioSentence } from '../../../shared/contract/labels.ts'
import type { Grouping, Timeline } from '../../../shared/contract/usage.ts'
import type { RoundsView } from '../../../shared/contract/work.ts'
import { formatCost, formatTokens, plural } from '../../../shared/format.ts'
import { SpendChart, UNIT_NAMES, UnitSwitch, type Unit } from '../../charts/spend-chart.tsx'
import { UsageChart } from '../../charts/usage-chart.tsx'
import { Card } from '../../components/card.tsx'
import { CostStat, StagesStat } from '../../components/figures.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { PlanGauges, usePlan } from '../../components/plan-gauges.tsx'
import { Stat, Stats } from '../../components/stat.tsx'
import { UsageTable } from '../../components/usage-table.tsx'
import { useCall } from '../../engine/calls.ts'
import { go, hrefTo, useFilters } from '../../state/route.ts'
import { AgreementChart } from './agreement-chart.tsx'
import { Attention } from './attention.tsx'
import { EscalationEvents } from './escalation-events.tsx'

const ESCALATIONS_SHOWN = 16
const COSTLIEST_SHOWN = 6

function PlanStats(): ReactNode {
  const plan = usePlan().data
  if (!plan) return null
  if (plan.windows.length > 0) return <PlanGauges windows={plan.windows} most={3} />
  return (
    <Stat
      label="Last five hours"
      value={formatCost(plan.lastFiveHours)}
      hint={
        <>
          {formatCost(plan.lastSevenDays)} in seven days · <a href={hrefTo('/plan')}>Get plan figures</a>
        </>
      }
    />
  )
}

function BuildAgainstVerify({ rounds, timeline }: { rounds: RoundsView; timeline: Timeline }): ReactNode {
  const [unit, setUnit] = useState<Unit>('cost')
  return (
    <SpendChart
      name="Build against verify"
      title={
        ratioSentence(rounds.ratio) ??
        `${plural(rounds.build.rounds, 'build')} and ${plural(rounds.verify.rounds, 'check')}, never in one stage`
      }
      hint={`${UNIT_NAMES[unit]} spent on building and on checking, by ${timeline.step}`}
      actions={<UnitSwitch unit={unit} onChange={setUnit} />}
      span={8}
      timeline={{ ...timeline, series: timeline.series.filter(({ key }) => key === 'build' || key === 'verify') }}
      split="role"
      unit={unit}
      isGrouped
      onOpen={(period) => go('/rounds', period)}
    />
  )
}

function Costliest({ by }: { by: Grouping }): ReactNode {
  const result = useCall('usage', { query: useFilters(), by, limit: COSTLIEST_SHOWN })
  return (
    <Card title={`Costliest ${by}s`} span={6} actions={<a href={hrefTo('/usage', { by })}>See all</a>}>
      <Loaded result={result}>{(view) => <UsageTable view={view} by={by} />}</Loaded>
    </Card>
  )
}

export function OverviewPage(): ReactNode {
  const query = useFilters()
  const totals = useCall('usage', { query, by: 'model', limit: COSTLIEST_SHOWN }).data?.totals
  const rounds = useCall('rounds', { query, limit: 0 })
  const timeline = useCall('timeline', { query, split: 'role' })
  const audit = useCall('audit', { query, limit: 0 })
  const escalations = useCall('escalations', { query, limit: ESCALATIONS_SHOWN })
  const stages = rounds.data
  return (
    <>
      <Stats>
        <PlanStats />
        {totals && <CostStat totals={totals} />}
        {stages && stages.stageCount > 0 ? (
          <StagesStat view={stages} />
        ) : (
          totals &&
          stages && (
            <Stat label="Tokens" value={formatTokens(totals)} hint={`in ${plural(totals.requests, 'request')}`} />
          )
        )}
      </Stats>
      <Loaded result={rounds}>
        {(view) => (
          <div className="grid">
            {view.stageCount > 0 ? (
              <Loaded result={timeline}>{(data) => <BuildAgainstVerify rounds={view} timeline={data} />}</Loaded>
            ) : (
              <UsageChart span={8} />
            )}
            <Attention findings={audit.data?.findings} />
            {audit.data?.helpers === 0 && escalations.data?.count === 0 ? (
              <>
                <Costliest by="model" />
                <Costliest by="session" />
              </>
            ) : (
              <>
                <Loaded result={escalations}>{(data) => <EscalationEvents view={data} span={6} />}</Loaded>
                <Loaded result={audit}>{(data) => <AgreementChart audit={data} span={6} />}</Loaded>
              </>
            )}
          </div>
        )}
      </Loaded>
    </>
  )
}
