import type { DoctorAgent, DoctorProblem, DoctorView, FileLine } from '../../../../shared/contract/audit.ts'
import { SOURCE_NAMES } from '../../../../shared/contract/labels.ts'
import {
  EFFORT_VARIABLE,
  readVariable,
  resolveEffort,
  savedLevel,
  SUBAGENT_VARIABLE,
  type Resolution,
} from '../../../../shared/effort-resolver.ts'
import { asLevel, LEVELS } from '../../../../shared/effort.ts'
import { findModel, ladderOf, modelId, modelName } from '../../../../shared/models.ts'
import type { Definition } from '../../facts.ts'
import { typeKey } from './config-index.ts'
import { FIXES, settingLine } from './fixes.ts'
import {
  definitionsIn,
  loadedAgents,
  mainModelOf,
  settingsIn,
  type DefinitionFile,
  type Settings,
  type Setup,
} from './setup.ts'

const lineOf = ({ path, line }: DefinitionFile): FileLine => ({ path, line })

const NOT_LOADED: Record<NonNullable<Definition['notLoaded']>, [why: string, fix: string]> = {
  'in-skill': ["lies in a skill's folder, where agents are never loaded", 'Copy it to .claude/agents/.'],
  'no-frontmatter': [
    'has no frontmatter that Claude Code can read',
    'Start the file with ---, valid YAML with a name and a description, and --- again.',
  ],
  'no-name': ['lacks a name or a description', 'Add both to its frontmatter.'],
}

function definitionProblems(definitions: DefinitionFile[], winners: Map<string, DefinitionFile>): DoctorProblem[] {
  return definitions.flatMap((agent): DoctorProblem[] => {
    const { name, kind, scope, mistake, notLoaded } = agent
    const winner = winners.get(typeKey(name))
    if (scope === 'plugin' && !mistake) return []
    if (notLoaded) {
      // A skill's originals are harmless once copied, and a folder of agents often has a README.
      if ((notLoaded === 'in-skill' && winner) || /^readme$/i.test(name)) return []
      const [why, fix] = NOT_LOADED[notLoaded]
      return [{ kind: 'not-loaded', message: `${name} ${why}.`, fix, file: { path: agent.path, line: null } }]
    }
    if (kind === 'agent' && winner && winner !== agent) {
      return [
        {
          kind: 'shadowed',
          message: `The ${scope} agent ${name} is hidden by another of that name: ${winner.path}.`,
          fix: 'Rename or delete one of the two.',
          file: lineOf(agent),
        },
      ]
    }
    if (!mistake) return []
    return [
      {
        kind: 'typo',
        message: `The ${kind} ${name} has "${mistake}", which sets no level.`,
        fix: FIXES.effortKey,
        file: lineOf(agent),
      },
    ]
  })
}

function settingsProblems(file: Settings, model: string): DoctorProblem[] {
  const at = (key: string): FileLine => ({ path: file.path, line: file.lines[key] ?? null })
  if (file.unreadable)
    return [
      {
        kind: 'unreadable',
        message: `Claude Code cannot read these settings: ${file.unreadable}.`,
        fix: 'Correct the file.',
        file: { path: file.path, line: null },
      },
    ]
  const problems: DoctorProblem[] = file.misspelt.map((key) => ({
    kind: 'typo',
    message: `"${key}" is not a setting.`,
    fix: 'The keys are effortLevel and maxEffortLevel.',
    file: at(key),
  }))
  const models = Object.entries(file.modelSettings ?? {})
  const groups = [['', file] as const, ...models.map(([name, keys]) => [`modelSettings.${name}.`, keys] as const)]
  for (const [prefix, { effortLevel, maxEffortLevel }] of groups) {
    if (effortLevel !== undefined && !savedLevel(effortLevel)) {
      problems.push({
        kind: 'ignored-setting',
        message: `${prefix}effortLevel "${effortLevel}" is ignored.`,
        fix: 'Use low, medium, high or xhigh, in lower case. Settings cannot hold max.',
        file: at(`${prefix}effortLevel`),
      })
    }
    if (maxEffortLevel !== undefined && !asLevel(maxEffortLevel)) {
      problems.push({
        kind: 'typo',
        message: `${prefix}maxEffortLevel "${maxEffortLevel}" is not a level.`,
        fix: `Use one of ${LEVELS.join(', ')}.`,
        file: at(`${prefix}maxEffortLevel`),
      })
    }
  }
  const hasOwnLevel = models.some(([name, keys]) => modelId(name) === model && keys.effortLevel)
  if (
    file.scope === 'user' &&
    savedLevel(file.effortLevel) &&
    findModel(model)?.ignoresUserEffortLevel &&
    !hasOwnLevel
  ) {
    const fix = `Move it to modelSettings.${model}.effortLevel, or type /effort ${file.effortLevel} in Claude Code.`
    problems.push({
      kind: 'ignored-setting',
      message: `${modelName(model)} ignores a top-level effortLevel in user settings.`,
      fix,
      file: at('effortLevel'),
    })
  }
  if (file.scope !== 'managed' && file.lockedEffortLevel) {
    problems.push({
      kind: 'ignored-setting',
      message: 'lockedEffortLevel works only in managed settings.',
      fix: 'Remove it, or use maxEffortLevel.',
      file: at('lockedEffortLevel'),
    })
  }
  return problems
}

const variableTypos = (env: NodeJS.ProcessEnv, file: Settings | null): DoctorProblem[] =>
  [EFFORT_VARIABLE, SUBAGENT_VARIABLE]
    .filter((name) => env[name] && !readVariable(env[name]))
    .map((name) => ({
      kind: 'typo',
      message: `${name}=${env[name]} is not a level, and is ignored.`,
      fix: `Unset it, or use one of ${LEVELS.join(', ')}.`,
      file: file && settingLine(file, `env.${name}`),
    }))

/** What takes an agent's own level away from it. */
function overrideOf(
  { name, effort, path, line }: DefinitionFile,
  model: string,
  { by, file, cap, asked, level }: Resolution<Settings>,
): DoctorProblem | null {
  if (!asLevel(effort) || level === effort) return null
  const message = (what: string): string => `${name} asks for ${effort}, but ${what}.`
  if (by === 'lock' && file) {
    return {
      kind: 'lock',
      message: message(`managed settings lock effort at ${asked}`),
      fix: FIXES.lock,
      file: settingLine(file, 'lockedEffortLevel', model),
    }
  }
  if (by === 'environment') return null
  if (cap)
    return {
      kind: 'cap',
      message: message(`a cap holds it at ${cap.level}`),
      fix: FIXES.cap,
      file: settingLine(cap.file, 'maxEffortLevel', model),
    }
  const what = level ? `${modelName(model)} runs that as ${level}` : `${modelName(model)} takes no effort level`
  return { kind: 'ladder', message: message(what), fix: 'Change its level or its model.', file: { path, line } }
}

function whyOf({ by, file, variable, cap, asked, level }: Resolution<Settings>, model: string): string {
  if (ladderOf(model).length === 0) return `${modelName(model)} takes no effort level`
  const source =
    by === 'lock'
      ? 'a lock in managed settings'
      : (variable ?? (file ? `the ${file.scope} settings` : SOURCE_NAMES[by]))
  if (asked === 'none') return `${source} turns effort off`
  const fitted = level === (cap?.level ?? asked) ? '' : `; ${modelName(model)} runs that as ${level}`
  return `${asked} from ${source}${cap ? `, capped at ${cap.level}` : ''}${fitted}`
}

/** What the newest Claude Code would do in a project, with these files and this environment. */
export function diagnose(setup: Setup): DoctorView {
  const { project, env, unreadable } = setup
  const [settings, definitions, mainModel] = [settingsIn(setup), definitionsIn(setup), mainModelOf(setup)]
  const winners = new Map(loadedAgents(setup).map((agent) => [typeKey(agent.name), agent]))
  const launch = {
    version: null,
    settings,
    shell: { [EFFORT_VARIABLE]: env[EFFORT_VARIABLE], [SUBAGENT_VARIABLE]: env[SUBAGENT_VARIABLE] },
  }
  const main = resolveEffort({ ...launch, model: mainModel })

  const problems = [
    ...[...unreadable].map(([path, message]): DoctorProblem => ({
      kind: 'unreadable',
      message,
      fix: 'Make the file readable.',
      file: { path, line: null },
    })),
    ...definitionProblems(definitions, winners),
    ...settings.flatMap((file) => settingsProblems(file, mainModel)),
    ...variableTypos(env, null),
    ...settings.flatMap((file) => variableTypos(file.env ?? {}, file)),
  ]
  if (main.by === 'environment') {
    const file = main.file ? settingLine(main.file, `env.${EFFORT_VARIABLE}`) : null
    const value = (main.file?.env ?? env)[EFFORT_VARIABLE] ?? ''
    problems.push({
      kind: 'variable',
      message: `${EFFORT_VARIABLE}=${value} beats every agent's own level, the Agent call and /effort.`,
      fix: file ? FIXES.variableInSettings : FIXES.variableInShell,
      file,
    })
  }
  const agents = [...winners.values()].map((agent): DoctorAgent => {
    const model = agent.model && agent.model !== 'inherit' ? modelId(agent.model) : mainModel
    const resolution = resolveEffort({ ...launch, model, helper: { definition: agent.effort } })
    const override = overrideOf(agent, model, resolution)
    if (override) problems.push(override)
    return { name: agent.name, file: lineOf(agent), model, level: resolution.level, why: whyOf(resolution, model) }
  })
  return { project, main: { model: mainModel, level: main.level, why: whyOf(main, mainModel) }, agents, problems }
}
