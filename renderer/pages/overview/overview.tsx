import { useState, type ReactNode } from 'react'
import { ratioSentence } from '../../../shared/contract/labels.ts'
import type { Timeline } from '../../../shared/contract/usage.ts'
import type { RoundsView } from '../../../shared/contract/work.ts'
import { formatCost, formatCount, formatTokens, plural } from '../../../shared/format.ts'
import { SpendChart, UNIT_NAMES, UnitSwitch, type Unit } from '../../charts/spend-chart.tsx'
import { Stat, Stats } from '../../components/card.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { PlanGauge, windowName } from '../../components/plan-gauge.tsx'
import { useCall } from '../../engine/calls.ts'
import { go, hrefTo, useFilters } from '../../state/route.ts'
import { usePlan } from '../plan/plan.tsx'
import { BreakdownCard, CostStat, UsageChart } from '../usage.tsx'
import { AgreementChart } from './agreement-chart.tsx'
import { Attention } from './attention.tsx'
import { EscalationEvents } from './escalation-events.tsx'

const ESCALATIONS_SHOWN = 16

function PlanStats(): ReactNode {
  const plan = usePlan().data
  if (!plan) return null
  if (plan.windows.length > 0)
    return plan.windows
      .slice(0, 3)
      .map((window) => (
        <PlanGauge key={window.folder + window.name} window={window} name={windowName(window, plan.windows)} />
      ))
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

export function OverviewPage(): ReactNode {
  const query = useFilters()
  const totals = useCall('usage', { query, by: 'model', limit: 6 }).data?.totals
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
          <Stat
            label="Stages passed"
            value={`${formatCount(stages.passedStages)} of ${formatCount(stages.stageCount)}`}
            hint={`${plural(stages.build.rounds, 'build')}, ${plural(stages.verify.rounds, 'check')}`}
          />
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
                <BreakdownCard by="model" />
                <BreakdownCard by="session" />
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
