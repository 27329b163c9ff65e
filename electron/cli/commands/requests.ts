import { toSafeJson } from '../../../shared/plain-text.ts'
import { UserError } from '../../../shared/errors.ts'
import { requestPages } from '../../engine/views/requests.ts'
import { choiceOption, type CommandSpec } from '../command.ts'
import { print } from '../terminal.ts'

const COLUMNS = [
  'id',
  'at',
  'machine',
  'project',
  'sessionId',
  'helperId',
  'roundId',
  'role',
  'model',
  'effort',
  'effortAsked',
]

export const requests: CommandSpec<{ format: 'csv' | 'jsonl' }> = {
  name: 'requests',
  summary: 'Stream every request with stable ids, for a warehouse',
  options: [choiceOption('--format <format>', 'one request a line', ['csv', 'jsonl']).default('csv')],
  examples: ['requests --format jsonl --since 2026-12 > requests.jsonl'],
  async run(invocation) {
    if (invocation.options.json)
      throw new UserError('Requests are streamed, not printed as one object. Use --format jsonl.')
    const { SPEND_COLUMNS, spendCells, toCsvRows } = await import('../../engine/reports/csv.ts')
    const [isCsv, columns] = [invocation.options.format === 'csv', [...COLUMNS, ...SPEND_COLUMNS]]
    const workspace = await invocation.workspace()
    await workspace.db.readSlowly(async () => {
      const scope = workspace.within(invocation.query, (found) => found)
      if (isCsv) await print(toCsvRows([], columns, true))
      for (const details of requestPages(scope)) {
        const rows = details.map((detail) => ({ ...detail, ...spendCells(detail) }))
        const isRead = await print(
          isCsv ? toCsvRows(rows, columns, false) : rows.map((row) => `${toSafeJson(row)}\n`).join(''),
        )
        if (!isRead) return
      }
    })
  },
}
