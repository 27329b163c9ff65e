import type { ReactNode } from 'react'
import { windowLabel, type PlanView } from '../../../shared/contract/plan.ts'
import { formatCost, formatTime, formatTokens } from '../../../shared/format.ts'
import type { Spend } from '../../../shared/spend.ts'
import { Card } from '../../components/card.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { PlanGauges, usePlan, windowName } from '../../components/plan-gauges.tsx'
import { Stat, Stats } from '../../components/stat.tsx'
import { Table } from '../../components/table.tsx'
import { Budgets } from './budgets.tsx'
import { Connection } from './connection.tsx'
import { OutsideRounds } from './outside-rounds.tsx'
import { PlanChart } from './plan-chart.tsx'
import { Share } from './share.tsx'

const RecentSpend = ({ label, spend }: { label: string; spend: Spend }): ReactNode => (
  <Stat label={label} value={formatCost(spend)} hint={`API-equivalent, ${formatTokens(spend)} tokens`} />
)

function LimitHits({ hits }: { hits: PlanView['limitHits'] }): ReactNode {
  return (
    <Card title="Limits hit in the last two weeks">
      <Table
        label="Limits hit"
        rows={hits.toReversed()}
        columns={[
          { head: 'When', cell: ({ at }) => formatTime(at, 'full') },
          { head: 'Limit', cell: ({ name }) => (name ? windowLabel(name) : 'not named'), isText: true },
        ]}
      />
    </Card>
  )
}

export function PlanPage(): ReactNode {
  return (
    <Loaded result={usePlan()}>
      {(plan) => {
        const { windows, share, limitHits, lastFiveHours, lastSevenDays } = plan
        return (
          <>
            <Stats>
              <PlanGauges windows={windows} />
              <RecentSpend label="Last five hours" spend={lastFiveHours} />
              <RecentSpend label="Last seven days" spend={lastSevenDays} />
            </Stats>
            <div className="grid">
              {windows.length === 0 && <Connection plan={plan} />}
              {windows.map((window) => (
                <PlanChart
                  key={window.folder + window.name}
                  window={window}
                  name={windowName(window, windows)}
                  hits={limitHits}
                  span={windows.length > 1 ? 6 : 12}
                />
              ))}
              {share && <Share share={share} windows={windows} />}
              <Budgets budgets={plan.budgets} />
              <OutsideRounds />
              {limitHits.length > 0 && <LimitHits hits={limitHits} />}
              {windows.length > 0 && <Connection plan={plan} />}
            </div>
          </>
        )
      }}
    </Loaded>
  )
}
