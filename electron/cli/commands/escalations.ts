import { TRIGGER_NAMES } from '../../../shared/contract/labels.ts'
import { formatLevel, formatStepCost, formatTime } from '../../../shared/format.ts'
import type { CommandSpec } from '../command.ts'

export const escalations: CommandSpec = {
  name: 'escalations',
  summary: 'Where effort stepped up, why, and whether it paid',
  examples: ['escalations --since 2w'],
  async run(invocation) {
    const { query } = invocation
    const view = await invocation.call('escalations', { query })
    await invocation.show(view, ({ table }) => [
      table(view.escalations, [
        { head: 'When', cell: ({ at }) => formatTime(at, 'moment', query.timezone), isExtra: true },
        { head: 'Where', cell: ({ trackName }) => trackName, isText: true },
        { head: 'Step', cell: ({ from, to, asked }) => `${from} → ${formatLevel(to, asked)}` },
        { head: 'Set off by', cell: ({ trigger }) => TRIGGER_NAMES[trigger] },
        { head: 'Change in cost', cell: formatStepCost, isFigure: true },
        { head: 'Next check', cell: ({ nextVerdict }) => nextVerdict?.toUpperCase() },
      ]) || 'Effort never stepped up in this selection.',
    ])
  },
}
