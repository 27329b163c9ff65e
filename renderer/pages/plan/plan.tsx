import type { UseQueryResult } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { windowLabel, type PlanShare, type PlanView } from '../../../shared/contract/plan.ts'
import { capitalise, formatCost, formatPercent, formatTime, formatTokens } from '../../../shared/format.ts'
import { DAY, iso, MINUTE } from '../../../shared/time.ts'
import { ownColour } from '../../charts/colours.ts'
import { Pill } from '../../components/badges.tsx'
import { Card, CopyTables, Stat, Stats } from '../../components/card.tsx'
import { FormButton, WriteButton } from '../../components/dialog-buttons.tsx'
import type { Form } from '../../components/form-dialog.tsx'
import { Segments } from '../../components/inputs.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { Meter } from '../../components/meter.tsx'
import { PlanGauge, windowName } from '../../components/plan-gauge.tsx'
import { Table } from '../../components/table.tsx'
import { call, useCall } from '../../engine/calls.ts'
import { save } from '../../state/preferences.ts'
import { go, NO_FILTERS } from '../../state/route.ts'
import { Budgets, OutsideRounds } from './budgets.tsx'
import { PlanChart } from './plan-chart.tsx'

/** Readings age and windows reset with no new line in any log. */
export const usePlan = (): UseQueryResult<PlanView> => useCall('plan', {}, { refetchInterval: MINUTE })

const TYPED_READING: Form = {
  title: 'Type a reading',
  hint: 'Copy the figures from /usage in Claude Code, or from your usage page.',
  fields: [
    {
      name: 'name',
      label: 'Window',
      choices: [
        ['seven_day', 'Weekly limit'],
        ['five_hour', 'Five-hour limit'],
      ],
    },
    { name: 'used', label: 'Percent used', type: 'number', isHalf: true },
    { name: 'resets', label: 'Resets at', type: 'datetime-local', isHalf: true },
  ],
  async onSubmit({ name, used, resets }) {
    const [at, resetsAt] = [Date.now(), Date.parse(resets!)]
    const isWeekly = name === 'seven_day'
    if (!(resetsAt > at && resetsAt - at <= (isWeekly ? 7 * 24 + 1 : 6) * 60 * MINUTE))
      throw new Error(`The reset must lie within the next ${isWeekly ? 'seven days' : 'five hours'}.`)
    const value = {
      at: iso(at),
      name: isWeekly ? ('seven_day' as const) : ('five_hour' as const),
      usedPercent: Number(used),
      resetsAt: iso(resetsAt),
    }
    await save({ kind: 'typedReading', key: `${name}:${value.at}`, value }, 'Reading saved')
  },
}

function Connection({ plan: { connections, windows } }: { plan: PlanView }): ReactNode {
  const title =
    windows.length > 0
      ? 'Where the figures come from'
      : connections.some(({ connected }) => connected)
        ? 'Connected, and waiting for the next reply'
        : 'Connect to see how much of your plan is left'
  const hint =
    'Claude Code gives the real percentages to its status line, in interactive sessions on a subscription. No sign-in is needed, and a status line of your own keeps working.'
  return (
    <Card
      name="Connection"
      title={title}
      hint={hint}
      actions={<FormButton form={TYPED_READING}>Type a reading</FormButton>}
    >
      <ul className="list">
        {connections.map(({ folder, connected }) => (
          <li key={folder}>
            <code className="grow clip" title={folder}>
              {folder}
            </code>
            {connected && <Pill tone="good">Connected</Pill>}
            <WriteButton
              className={connected ? undefined : 'primary'}
              title={connected ? 'Disconnect the status line' : 'Connect the status line'}
              write={(token) => call(connected ? 'disconnect' : 'connect', { folder, token })}
            >
              {connected ? 'Disconnect…' : 'Connect…'}
            </WriteButton>
          </li>
        ))}
      </ul>
    </Card>
  )
}

const SHARE_KINDS = (['project', 'stage', 'role', 'effort'] as const).map((kind) => [kind, capitalise(kind)] as const)

function Share({ share, since }: { share: PlanShare; since: string }): ReactNode {
  const [by, setBy] = useState<keyof PlanShare['by']>('project')
  const rows = [
    ...share.by[by],
    ...(share.unexplainedPercent > 0
      ? [
          {
            key: '',
            label: 'Not explained by these logs (another device, or the web)',
            percent: share.unexplainedPercent,
          },
        ]
      : []),
  ]
  const top = share.by[by][0]
  return (
    <Card
      name="Plan share"
      title={top ? `${top.label} used about ${formatPercent(top.percent)} of the week` : 'What used the week'}
      hint="An estimate, from the readings and the cost of the requests between them"
      actions={
        <>
          <Segments label="Share by" value={by} choices={SHARE_KINDS} onChange={setBy} />
          <CopyTables />
        </>
      }
    >
      <Table
        label={`Plan share by ${by}`}
        rows={rows}
        onOpen={({ key }) =>
          go(by === 'stage' ? '/rounds' : '/usage', { ...NO_FILTERS, since, [by]: key, by: 'session' })
        }
        columns={[
          { head: capitalise(by), cell: ({ label }) => label, isText: true },
          { head: 'Estimated share', cell: ({ percent }) => formatPercent(percent), isFigure: true },
          {
            head: 'Of the week',
            cell: ({ key, label, percent }) => (
              <Meter label={label} share={percent / 100} colour={ownColour(by, key)} />
            ),
          },
        ]}
      />
    </Card>
  )
}

function weekStart(windows: PlanView['windows']): string {
  const { refilledAt, resetsAt } = windows.find(({ name, state }) => name === 'seven_day' && state !== 'reset')!
  return refilledAt ?? iso(Date.parse(resetsAt) - 7 * DAY)
}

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
              {windows.map((window) => (
                <PlanGauge key={window.folder + window.name} window={window} name={windowName(window, windows)} />
              ))}
              <Stat
                label="Last five hours"
                value={formatCost(lastFiveHours)}
                hint={`API-equivalent, ${formatTokens(lastFiveHours)} tokens`}
              />
              <Stat
                label="Last seven days"
                value={formatCost(lastSevenDays)}
                hint={`API-equivalent, ${formatTokens(lastSevenDays)} tokens`}
              />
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
              {share && <Share share={share} since={weekStart(windows)} />}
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
