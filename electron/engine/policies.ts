import type { Input } from '../../shared/contract/calls.ts'
import type { NextEffort, PolicyView, WritePreview } from '../../shared/contract/setup.ts'
import { UserError } from '../../shared/errors.ts'
import { typeKey } from './analysis/audit/config-index.ts'
import { projectsNamed } from './analysis/names.ts'
import { Scope } from './analysis/scope.ts'
import { readSetup } from './doctor.ts'
import { previewOrWrite } from './user-files/edits.ts'
import { loopPolicy } from './user-files/loop-policy.ts'
import type { PolicyFiles } from './user-files/policy-files.ts'
import { worcaPolicies } from './user-files/worca-policy.ts'
import { spentBudgets } from './views/budgets.ts'
import { levelRecords } from './views/level-records.ts'
import { chooseNextEffort } from './views/next-effort.ts'
import type { Workspace } from './workspace.ts'

async function policyFiles(workspace: Workspace, project: string): Promise<PolicyFiles[]> {
  const setup = await readSetup(workspace, project)
  const [loop, worca] = [loopPolicy(setup), worcaPolicies(setup.project)]
  return loop.policy.agents.length === 0 ? [...worca, loop] : [loop, ...worca]
}

export async function listPolicies(workspace: Workspace, project: string): Promise<PolicyView[]> {
  const files = await policyFiles(workspace, project)
  const recordsOf = workspace.within({}, levelRecords)
  return files.map(({ policy }) => ({
    ...policy,
    agents: policy.agents.map((agent) => ({ ...agent, history: recordsOf(agent.name, policy.rules === 'worca') })),
  }))
}

export async function savePolicy(
  workspace: Workspace,
  { project, id, token, ...wanted }: Input<'savePolicy'>,
): Promise<WritePreview> {
  const files = (await policyFiles(workspace, project)).find(({ policy }) => policy.id === id)
  if (!files) throw new UserError(`That policy is no longer in ${project}. Open the page again.`)
  return previewOrWrite(workspace, files.editsFor(wanted), [], token)
}

export async function nextEffort(workspace: Workspace, input: Input<'nextEffort'>): Promise<NextEffort> {
  const { policy } = loopPolicy(await readSetup(workspace, input.project), { withUserAgents: true })
  const agent = policy.agents.find(({ name }) => typeKey(name) === typeKey(input.agent))
  if (!agent) {
    const known = policy.agents.map(({ name }) => name).join(', ')
    throw new UserError(
      `No agent named "${input.agent}" loads in this project. ${known ? `There are: ${known}.` : 'Run "effortscope init" to install the loop kit.'}`,
    )
  }
  return workspace.read((ledger) => {
    const [project] = projectsNamed(ledger, input.project)
    const stages = project ? new Scope(ledger, { project }).families.flatMap(({ analysis }) => analysis.stages) : []
    return {
      ...chooseNextEffort(policy, agent, stages, input),
      spentBudgets: spentBudgets(ledger, input.project, input.stage).map(({ name, words }) => `${name}: ${words}`),
    }
  })
}
