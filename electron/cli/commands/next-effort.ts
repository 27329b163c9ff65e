import { Option } from 'commander'
import type { Input } from '../../../shared/contract/calls.ts'
import { LEVELS } from '../../../shared/effort.ts'
import { choiceOption, type CommandSpec } from '../command.ts'

export const nextEffort: CommandSpec<Pick<Input<'nextEffort'>, 'agent' | 'complexity' | 'after'>> = {
  name: 'next-effort',
  summary: "The level for an agent's next round, and why; exits 1 when a budget is spent",
  options: [
    new Option('--agent <name>', 'the agent to launch').makeOptionMandatory(),
    choiceOption('--complexity <level>', "the task's label, for an adaptive policy", LEVELS),
    choiceOption('--after <loopback>', 'what sent the work back', ['test-failure', 'review-changes']),
  ],
  filters: ['project', 'stage'],
  examples: ['next-effort --agent loop-builder --stage "Date parser" --after test-failure'],
  async run(invocation) {
    const { agent, stage, complexity, after, project = process.cwd() } = invocation.options
    const next = await invocation.call('nextEffort', { project, agent, stage, complexity, after })
    await invocation.show(next, ({ lines }) => [
      lines(next.level ?? 'default', next.why, ...next.spentBudgets.map((words) => `A budget is spent. ${words}`)),
    ])
    return Number(next.spentBudgets.length > 0)
  },
}
