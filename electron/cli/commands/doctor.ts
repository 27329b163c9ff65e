import { fileAndLine } from '../../../shared/contract/labels.ts'
import { modelName } from '../../../shared/models.ts'
import type { CommandSpec } from '../command.ts'

export const doctor: CommandSpec = {
  name: 'doctor [project]',
  summary: 'The level that each agent would run at, and why; exits 1 on a problem',
  filters: ['project'],
  examples: ['doctor', 'doctor ~/code/mailer'],
  async run(invocation, project) {
    const view = await invocation.call('doctor', { project: project ?? invocation.options.project ?? process.cwd() })
    await invocation.show(view, ({ table, heading, lines }) => [
      table(
        [{ name: '(main thread)', ...view.main }, ...view.agents],
        [
          { head: 'Agent', cell: ({ name }) => name, isText: true },
          { head: 'Model', cell: ({ model }) => modelName(model) },
          { head: 'Would run at', cell: ({ level }) => level ?? 'no level' },
          { head: 'Why', cell: ({ why }) => why, isText: true },
        ],
      ),
      ...view.problems.map(
        ({ message, fix, file }) => `${heading(message)}\n${lines(`  Fix: ${fix}`, file && `  ${fileAndLine(file)}`)}`,
      ),
      view.problems.length === 0 && 'No problems.',
    ])
    return Number(view.problems.length > 0)
  },
}
