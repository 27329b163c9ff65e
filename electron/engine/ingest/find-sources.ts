import { basename, dirname, join, resolve } from 'node:path'
import { unique } from '../../../shared/collections.ts'
import type { Preferences } from '../../../shared/contract/preferences.ts'
import type { SourceHealth } from '../../../shared/contract/setup.ts'
import type { SourceKind } from '../facts.ts'
import { configuredClaudeDirs, typedPath, usualClaudeDirs, worcaHome } from '../locations.ts'
import { asObject, asText } from '../sources/values.ts'
import { isFolder, namesIn, readJson, realPath } from './small-files.ts'

/** Naming any source turns off every default location. */
export interface NamedSources {
  claudeDirs?: string[]
  worcaDirs?: string[]
}

export type Source = Omit<SourceHealth, 'files' | 'badLines'>

export const namesAnySource = ({ claudeDirs = [], worcaDirs = [] }: NamedSources): boolean =>
  claudeDirs.length + worcaDirs.length > 0

const fieldOfEach = (folder: string, field: string): string[] =>
  namesIn(folder).flatMap((name) => (name.endsWith('.json') && asText(readJson(join(folder, name))[field])) || [])

/** People often pick `projects` itself, or the folder that holds `.claude`. */
function claudeFolderAt(path: string): string {
  if (isFolder(join(path, '.claude', 'projects'))) return join(path, '.claude')
  return basename(path) === 'projects' && !isFolder(join(path, 'projects')) ? dirname(path) : path
}

export function findSources(named: NamedSources, preferences: Preferences): Source[] {
  const sources = new Map<string, Source>()
  const add = (kind: SourceKind, origin: Source['origin'], paths: string[] = []): void => {
    for (const given of paths) {
      const typed = typedPath(given)
      const path = realPath(kind === 'claude-code' ? claudeFolderAt(typed) : typed.replace(/[\\/]\.worca$/, ''))
      if (!sources.has(kind + path))
        sources.set(kind + path, {
          kind,
          path,
          origin,
          found: isFolder(path),
          addedAs: origin === 'added' ? given : undefined,
        })
    }
  }
  add('claude-code', 'named', named.claudeDirs)
  add('worca', 'named', named.worcaDirs)
  if (!namesAnySource(named)) {
    add('claude-code', 'named', configuredClaudeDirs())
    add('claude-code', 'default', usualClaudeDirs())
    add('worca', 'default', fieldOfEach(join(worcaHome(), 'projects.d'), 'path'))
  }
  add(
    'claude-code',
    'added',
    preferences.claudeFolder?.map(([path]) => path),
  )
  add(
    'worca',
    'added',
    preferences.worcaProject?.map(([path]) => path),
  )
  return [...sources.values()]
}

/** Every folder that holds a worca project's runs: its own, the older archive, and each worktree's. */
export function worcaRunFolders(project: string): string[] {
  const parallel = asObject(asObject(readJson(join(project, '.claude', 'settings.json')).worca).parallel)
  const base = resolve(project, asText(parallel.worktree_base_dir) ?? '.worktrees')
  const worktrees = [
    ...namesIn(base).map((name) => join(base, name)),
    ...fieldOfEach(join(project, '.worca', 'multi', 'pipelines.d'), 'worktree_path').map((path) =>
      resolve(project, path),
    ),
  ]
  return unique([
    join(project, '.worca', 'results'),
    ...[project, ...worktrees].map((folder) => join(folder, '.worca', 'runs')),
  ])
}
