import { join } from 'node:path'
import { asLevel, LEVELS } from '../../../shared/effort.ts'
import { modelId } from '../../../shared/models.ts'
import { DEFAULT_CAP, MODES } from '../../../shared/policy.ts'
import { loadedAgents, mainModelOf, type Setup } from '../analysis/audit/setup.ts'
import { statOrNull } from '../ingest/small-files.ts'
import { editAgentFile } from './agent-file.ts'
import type { FileEdit } from './edits.ts'
import { JsonFile } from './json-file.ts'
import { choiceIn, type PolicyFiles, type WantedPolicy } from './policy-files.ts'

const POLICY_FILE = 'effort-policy.json'

export function loopPolicy(setup: Setup, { withUserAgents = false } = {}): PolicyFiles {
  const agents = loadedAgents(setup).filter(({ scope }) => withUserAgents || scope === 'project')
  const paths = setup.roots.map((root) => join(root, '.claude', POLICY_FILE))
  const file = new JsonFile(paths.find(statOrNull) ?? join(setup.project, '.claude', POLICY_FILE))
  const policy: PolicyFiles['policy'] = {
    id: 'loop',
    title: 'Effort loop',
    rules: 'loop',
    file: file.path,
    note: null,
    mode: choiceIn(file, ['mode'], MODES) ?? 'disabled',
    cap: choiceIn(file, ['cap'], LEVELS) ?? DEFAULT_CAP,
    models: Object.fromEntries(['opus', 'sonnet', 'haiku', 'fable'].map((alias) => [alias, modelId(alias)])),
    defaultModel: mainModelOf(setup),
    agents: agents.map(({ name, model, maxTurns, effort }) => ({
      name,
      model: model === 'inherit' ? null : model,
      maxTurns,
      effort: asLevel(effort),
    })),
  }

  const editsFor = (wanted: WantedPolicy): FileEdit[] => {
    for (const key of ['mode', 'cap'] as const) if (wanted[key] !== policy[key]) file.set([key], wanted[key])
    const agentEdits = wanted.agents.flatMap(({ name, ...keys }) => {
      const index = policy.agents.findIndex((agent) => agent.name === name)
      const changed = Object.entries(keys).filter(
        ([key, value]) => policy.agents[index]?.[key as keyof typeof keys] !== value,
      )
      return index < 0 ? [] : [editAgentFile(agents[index]!.path, Object.fromEntries(changed))]
    })
    return [...file.edits, ...agentEdits]
  }
  return { policy, editsFor }
}
