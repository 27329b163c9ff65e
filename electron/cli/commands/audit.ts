import { fileAndLine, STATUS_MEANINGS } from '../../../shared/contract/labels.ts'
import { formatCost, formatCount, plural } from '../../../shared/format.ts'
import { statusCounts } from '../../engine/reports/totals.ts'
import type { CommandSpec } from '../command.ts'

export const audit: CommandSpec = {
  name: 'audit',
  summary: 'Whether each helper ran as configured; exits 1 on a problem',
  examples: ['audit --since today', 'audit --session 3f2a --json'],
  async run(invocation) {
    const view = await invocation.call('audit', { query: invocation.query })
    const open = view.findings.filter(({ dismissed }) => !dismissed)
    await invocation.show(view, ({ table, heading, lines }) => [
      table(statusCounts(view.cells), [
        { head: 'Status', cell: ({ status }) => status },
        { head: 'Helpers', cell: ({ helpers }) => formatCount(helpers), isFigure: true },
        { head: 'Meaning', cell: ({ status }) => STATUS_MEANINGS[status], isText: true },
      ]),
      ...open.map((finding) => {
        const details = lines(
          ...finding.evidence.map((line) => `  ${line}`),
          finding.helperCount > 0 && `  ${plural(finding.helperCount, 'helper')}, ${formatCost(finding)}`,
          `  Fix: ${finding.fix}`,
          finding.file && `  ${fileAndLine(finding.file)}`,
        )
        return `${heading(`${finding.severity === 'problem' ? 'Problem' : 'Notice'}: ${finding.title}`)}\n${details}`
      }),
      open.length === 0 && `No findings among ${plural(view.helpers, 'helper')}.`,
      open.length < view.findings.length && `${plural(view.findings.length - open.length, 'finding')} dismissed.`,
    ])
    return Number(open.some(({ severity }) => severity === 'problem'))
  },
}
