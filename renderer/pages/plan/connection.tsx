import type { ReactNode } from 'react'
import type { PlanView } from '../../../shared/contract/plan.ts'
import { DAY, HOUR, iso } from '../../../shared/time.ts'
import { Pill } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { FormButton, type Form } from '../../components/form-dialog.tsx'
import { WriteButton } from '../../components/write-button.tsx'
import { call } from '../../engine/calls.ts'
import { save } from '../../state/preferences.ts'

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
    if (!(resetsAt > at && resetsAt - at <= (isWeekly ? 7 * DAY : 5 * HOUR) + HOUR))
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

export function Connection({ plan: { connections, windows } }: { plan: PlanView }): ReactNode {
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
