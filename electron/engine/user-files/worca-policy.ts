import { join } from 'node:path'
import { unique } from '../../../shared/collections.ts'
import { asLevel, LEVELS, type Level } from '../../../shared/effort.ts'
import { DEFAULT_CAP, MODES } from '../../../shared/policy.ts'
import { isFolder, namesIn, readJson, statOrNull } from '../ingest/small-files.ts'
import { asCount, asName, asObject } from '../sources/values.ts'
import { JsonFile } from './json-file.ts'
import { choiceIn, type PolicyFiles } from './policy-files.ts'

const AGENTS = ['planner', 'plan_reviewer', 'coordinator', 'implementer', 'tester', 'reviewer', 'guardian', 'learner']
const MODELS = { opus: 'claude-opus-4-7', sonnet: 'claude-sonnet-4-6', haiku: 'claude-haiku-4-5-20251001' }

/** `layers` are strongest first. A key is changed where it is in force, and a new one goes in the last layer. */
function policyIn(
  layers: JsonFile[],
  root: string,
  about: Pick<PolicyFiles['policy'], 'id' | 'title' | 'note' | 'models'>,
): PolicyFiles {
  const holderOf = (keys: string[]): JsonFile =>
    layers.find((layer) => layer.get(root, ...keys) !== undefined) ?? layers.at(-1)!
  const get = (...keys: string[]): unknown => holderOf(keys).get(root, ...keys)
  const choice = <T extends string>(keys: string[], choices: readonly T[]): T | undefined =>
    choiceIn(holderOf(keys), [root, ...keys], choices)
  const names = unique([...AGENTS, ...layers.flatMap((layer) => Object.keys(asObject(layer.get(root, 'agents'))))])
  const policy: PolicyFiles['policy'] = {
    ...about,
    rules: 'worca',
    file: layers.at(-1)!.path,
    mode: choice(['effort', 'auto_mode'], MODES) ?? 'adaptive',
    cap: choice<Level>(['effort', 'auto_cap'], LEVELS) ?? DEFAULT_CAP,
    defaultModel: about.models.sonnet!,
    agents: names.map((name) => ({
      name,
      model: asName(get('agents', name, 'model')),
      maxTurns: asCount(get('agents', name, 'max_turns')) || null,
      effort: asLevel(get('agents', name, 'effort')),
    })),
  }
  return {
    policy,
    editsFor({ mode, cap, agents }) {
      const change = (keys: string[], from: unknown, to: unknown): void => {
        // Removing a key from one layer would uncover the next one's.
        const holders = to === null ? layers : [holderOf(keys)]
        if (from !== to) for (const layer of holders) layer.set([root, ...keys], to ?? undefined)
      }
      change(['effort', 'auto_mode'], policy.mode, mode)
      change(['effort', 'auto_cap'], policy.cap, cap)
      for (const old of policy.agents) {
        const { name, model, maxTurns, effort } = agents.find((agent) => agent.name === old.name) ?? old
        change(['agents', name, 'model'], old.model, model)
        change(['agents', name, 'max_turns'], old.maxTurns, maxTurns)
        change(['agents', name, 'effort'], old.effort, effort)
      }
      return layers.flatMap((layer) => layer.edits)
    },
  }
}

/** The project's own worca settings, then each of its templates. Empty where the project does not use worca. */
export function worcaPolicies(project: string): PolicyFiles[] {
  const paths = ['settings.local.json', 'settings.json'].map((name) => join(project, '.claude', name))
  if (!isFolder(join(project, '.worca')) && !paths.some((path) => readJson(path).worca)) return []
  const layers = paths.map((path) => new JsonFile(path))
  const aliases = layers.toReversed().flatMap((layer) => Object.entries(asObject(layer.get('worca', 'models'))))
  const models = {
    ...MODELS,
    ...Object.fromEntries(
      aliases.map(([alias, model]) => [alias, asName(model) ?? asName(asObject(model).id) ?? alias]),
    ),
  }
  const templates = join(project, '.claude', 'templates')
  return [
    policyIn(layers, 'worca', {
      id: 'worca',
      title: 'worca settings',
      models,
      note: 'A run that uses a template takes its mode, cap and agents from the template, not from here.',
    }),
    ...namesIn(templates)
      .filter((name) => statOrNull(join(templates, name, 'template.json')))
      .map((name) =>
        policyIn([new JsonFile(join(templates, name, 'template.json'))], 'config', {
          id: `template:${name}`,
          title: `worca template ${name}`,
          models,
          note: null,
        }),
      ),
  ]
}
