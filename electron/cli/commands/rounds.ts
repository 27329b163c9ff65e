import { ratioSentence, RESULT_NAMES, RULE_NAMES } from '../../../shared/contract/labels.ts'
import { formatCost, formatCount, formatTokens } from '../../../shared/format.ts'
import { sumSpend } from '../../../shared/spend.ts'
import { partsAndTotalOf } from '../../engine/reports/totals.ts'
import type { CommandSpec } from '../command.ts'

export const rounds: CommandSpec = {
  name: 'rounds',
  summary: 'Stages, build against verify, and breaches of the loop',
  examples: ['rounds --since 7d', 'rounds --project mailer --json'],
  async run(invocation) {
    const view = await invocation.call('rounds', { query: invocation.query })
    const ratio = ratioSentence(view.ratio)
    await invocation.show(view, ({ table, lines }) => [
      table(view.stages, [
        { head: 'Stage', cell: ({ name }) => name, isText: true },
        {
          head: 'Result',
          cell: ({ result, supersededAt }) => RESULT_NAMES[result] + (supersededAt ? ', superseded' : ''),
        },
        { head: 'Builds', cell: ({ build }) => formatCount(build.rounds), isFigure: true },
        { head: 'Checks', cell: ({ verify }) => formatCount(verify.rounds), isFigure: true },
        { head: 'Build tokens', cell: ({ build }) => formatTokens(build, formatCount), isFigure: true, isExtra: true },
        {
          head: 'Check tokens',
          cell: ({ verify }) => formatTokens(verify, formatCount),
          isFigure: true,
          isExtra: true,
          isPaired: true,
        },
        { head: 'Cost', cell: ({ build, verify }) => formatCost(sumSpend([build, verify])), isFigure: true },
      ]) || 'No build or check rounds in this selection.',
      table(partsAndTotalOf(view), [
        { head: 'Part', cell: ({ name }) => name },
        {
          head: 'Rounds',
          cell: (part) => (part.rounds === undefined ? '' : formatCount(part.rounds)),
          isFigure: true,
        },
        { head: 'Tokens', cell: (part) => formatTokens(part, formatCount), isFigure: true },
        { head: 'Cost', cell: (part) => formatCost(part), isFigure: true },
        {
          head: 'Cost a round',
          cell: (part) => (part.rounds ? formatCost(part, part.rounds) : ''),
          isFigure: true,
        },
      ]),
      ratio && `${ratio}.`,
      [...view.breaches, ...view.warnings]
        .map(({ rule, evidence }) => lines(`${RULE_NAMES[rule]}: ${evidence}`))
        .join('\n'),
    ])
  },
}
