import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { descending } from '../../../shared/collections.ts'
import type { SettingsScope } from '../../../shared/effort-resolver.ts'
import type { DefinitionScope, Place } from '../facts.ts'
import type { DefinitionPlace } from '../sources/config/definition.ts'
import { isFolder, namesIn, readHint, statOrNull } from './small-files.ts'

/** A folder whose configuration Claude Code reads. */
export interface ConfigRoot {
  root: string
  scope: Exclude<DefinitionScope, 'plugin'>
}

export interface ConfigFile {
  path: string
  root: string
  stamp: string
  holds: DefinitionPlace | { kind: 'settings'; scope: SettingsScope }
}

/** Agents lie a few folders deep at most; the limit also ends a loop of links. */
const DEEPEST = 5

function markdownUnder(folder: string, trail: string[] = []): { path: string; trail: string[] }[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name)
    if (name.endsWith('.md')) return [{ path, trail }]
    return trail.length < DEEPEST && !trail.includes(name) ? markdownUnder(path, [...trail, name]) : []
  })
}

const foldersIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name))
export const configFolderOf = ({ root, scope }: ConfigRoot): string => (scope === 'user' ? root : join(root, '.claude'))

/** Named files only, a plugin's latest release first. The same folders hold credentials, which are never opened. */
export function configFilesIn(configRoot: ConfigRoot): ConfigFile[] {
  const { root, scope } = configRoot
  const folder = configFolderOf(configRoot)
  const files: ConfigFile[] = []
  const add = (path: string, holds: ConfigFile['holds']): void => {
    const stats = statOrNull(path)
    if (stats?.isFile()) files.push({ path, root, holds, stamp: `${stats.mtimeMs}:${stats.ctimeMs}:${stats.size}` })
  }
  const addAgents = (parent: string, more: (trail: string[]) => Partial<DefinitionPlace> = () => ({})): void => {
    for (const { path, trail } of markdownUnder(join(parent, 'agents'))) {
      add(path, { kind: 'agent', scope, fallbackName: basename(path, '.md'), ...more(trail) })
    }
  }
  const addSkills = (parent: string, more: Partial<DefinitionPlace> = {}): void => {
    for (const skill of foldersIn(join(parent, 'skills')))
      add(join(skill, 'SKILL.md'), { kind: 'skill', scope, fallbackName: basename(skill), ...more })
  }

  if (scope === 'managed') {
    const extras = foldersIn(join(root, 'managed-settings.d')).filter((path) => path.endsWith('.json'))
    for (const path of [...extras.reverse(), join(root, 'managed-settings.json')])
      add(path, { kind: 'settings', scope })
  }
  if (!isFolder(folder)) return files
  if (scope !== 'managed') add(join(folder, 'settings.json'), { kind: 'settings', scope })
  if (scope === 'project') add(join(folder, 'settings.local.json'), { kind: 'settings', scope: 'local' })
  addAgents(folder)
  addSkills(folder)
  for (const skill of foldersIn(join(folder, 'skills'))) addAgents(skill, () => ({ inSkill: true }))
  if (scope !== 'user') return files
  for (const plugin of foldersIn(join(folder, 'plugins', 'cache')).flatMap(foldersIn)) {
    for (const release of foldersIn(plugin).sort(descending((path) => statOrNull(path)?.mtimeMs ?? 0))) {
      addAgents(release, (trail) => ({ scope: 'plugin', prefix: `${[basename(plugin), ...trail].join(':')}:` }))
      addSkills(release, { scope: 'plugin', prefix: `${basename(plugin)}:` })
    }
  }
  return files
}

function repositoryOfWorktree(folder: string): string | null {
  if (!statOrNull(join(folder, '.git'))?.isFile()) return null
  const repository = /^gitdir: (.+)[\\/]\.git[\\/]worktrees[\\/]/.exec(readHint(join(folder, '.git'), 4096))?.[1]
  return repository ? resolve(folder, repository) : null
}

/** A network path is never touched: on Windows, merely looking at one connects to the host that a log names. */
const isLocal = (path: string): boolean => isAbsolute(path) && !/^[\\/]{2}(?!wsl[.$])/i.test(path)

/** Claude Code looks for agents from the working folder up to the repository's root, and never in the home folder. */
export function placeAt(folder: string): Place | null {
  if (!isLocal(folder) || !isFolder(folder)) return null
  const roots: string[] = []
  for (
    let current = resolve(folder);
    current !== homedir() && current !== dirname(current);
    current = dirname(current)
  ) {
    roots.push(current)
    if (statOrNull(join(current, '.git'))) return { kind: 'place', roots, repository: repositoryOfWorktree(current) }
  }
  return { kind: 'place', roots, repository: null }
}
