import { ascending } from '../../../../shared/collections.ts'
import { SETTINGS_SCOPES } from '../../../../shared/effort-resolver.ts'
import { modelId } from '../../../../shared/models.ts'
import type { Definition, SettingsFile } from '../../facts.ts'
import { SCOPE_ORDER, typeKey } from './config-index.ts'

export type Settings = SettingsFile & { path: string }
export type DefinitionFile = Definition & { path: string }

/** A project's configuration as it is now. */
export interface Setup {
  project: string
  /** The project's folder and those above it, as far as its repository's root. */
  roots: string[]
  /** Nearest folder first. */
  files: (Settings | DefinitionFile)[]
  env: NodeJS.ProcessEnv
  unreadable: Map<string, string>
}

export const settingsIn = ({ files }: Setup): Settings[] =>
  files.filter((file) => file.kind === 'settings').sort(ascending(({ scope }) => SETTINGS_SCOPES.indexOf(scope)))

/** Strongest first. The cache keeps a plugin's older releases too, and those are left out. */
export function definitionsIn({ files }: Setup): DefinitionFile[] {
  const all = files.filter((file) => file.kind !== 'settings')
  const distinct = Map.groupBy(all, (file) => (file.scope === 'plugin' ? `${file.kind} ${file.name}` : file))
  return [...distinct.values()].map(([first]) => first!).sort(ascending(({ scope }) => SCOPE_ORDER.indexOf(scope)))
}

/** For each name, the definition that Claude Code uses. */
export function loadedAgents(setup: Setup): DefinitionFile[] {
  const loaded = definitionsIn(setup).filter(({ kind, notLoaded }) => kind === 'agent' && !notLoaded)
  return [...new Map(loaded.toReversed().map((agent) => [typeKey(agent.name), agent])).values()].sort(
    ascending(({ name }) => name),
  )
}

export function mainModelOf(setup: Setup): string {
  const chosen = setup.env.ANTHROPIC_MODEL || (settingsIn(setup).find(({ model }) => model)?.model ?? 'default')
  return modelId(chosen === 'default' ? 'opus' : chosen)
}
