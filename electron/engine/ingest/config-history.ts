import type { Definition, Place, SettingsFile } from '../facts.ts'
import { explain } from '../failures.ts'
import {
  addCopy,
  currentCopies,
  lastChecks,
  launchedBefore,
  noteChecked,
  type StampedCopy,
} from '../store/config-copies.ts'
import type { Database } from '../store/database.ts'
import { arrivedAt } from './config-arrival.ts'
import { configFilesIn, placeAt, type ConfigFile, type ConfigRoot } from './config-files.ts'
import { isFolder, readText } from './small-files.ts'

interface ConfigScan {
  /** User and managed folders. Project folders are found through `workingFolders`. */
  roots: ConfigRoot[]
  workingFolders: [logged: string, here: string][]
  /** Files whose change the watcher has just reported, so that their old copy stood until now. */
  watched?: ReadonlySet<string>
}

interface ScanResult {
  changed: boolean
  roots: ConfigRoot[]
  problems: Map<string, string>
}

/** The parsers load only when a file has changed, which keeps them out of a command's usual start. */
export async function parseConfig({ holds }: ConfigFile, text: string): Promise<Definition | SettingsFile> {
  if (holds.kind === 'settings') return (await import('../sources/config/settings.ts')).readSettings(text, holds.scope)
  return (await import('../sources/config/definition.ts')).readDefinition(text, holds)
}

const idOf = ({ root, path }: { root: string; path: string }): string => `${root}\n${path}`

/** Git is asked only about an agent that was launched before its file arrived. */
async function copiesFromGit(
  db: Database,
  file: ConfigFile,
  copy: StampedCopy,
  arrival: number,
): Promise<StampedCopy[]> {
  const { content } = copy
  if (content.kind !== 'agent' || content.scope === 'plugin' || !launchedBefore(db, content.name, arrival)) return []
  const { committedCopies } = await import('./git-history.ts')
  const copies: StampedCopy[] = []
  for (const { commit, at, text } of await committedCopies(file.path))
    copies.push({ ...copy, stamp: commit, fromGit: true, from: at, until: at, content: await parseConfig(file, text) })
  return copies
}

function changedPlaces(machine: string, places: [string, Place][], current: Map<string, StampedCopy>): StampedCopy[] {
  return places
    .filter(([path, place]) => JSON.stringify(current.get(idOf({ root: '', path }))?.content) !== JSON.stringify(place))
    .map(([path, content]) => ({ machine, path, root: '', stamp: '', fromGit: false, from: 0, until: null, content }))
}

/** Brings the stored history of agents, skills and settings up to date with the files. */
export async function scanConfig(db: Database, scan: ConfigScan): Promise<ScanResult> {
  const now = Date.now()
  const { machine } = db
  const places = scan.workingFolders.flatMap(([logged, here]): [string, Place][] => {
    const place = placeAt(here)
    return place ? [[logged, place]] : []
  })
  const projectRoots = [...new Set(places.flatMap(([, place]) => place.roots))]
  const roots = [...scan.roots, ...projectRoots.map((root) => ({ root, scope: 'project' as const }))]
  const files = new Map(roots.flatMap(configFilesIn).map((file) => [idOf(file), file]))
  const problems = new Map<string, string>()

  const known = new Map(currentCopies(db).map((copy) => [idOf(copy), copy]))
  const checks = lastChecks(db)
  const added = changedPlaces(machine, places, known)
  const arrivals = new Map<string, number>()
  for (const file of files.values()) {
    if (known.get(idOf(file))?.stamp === file.stamp) continue
    try {
      const { path, root, stamp } = file
      const arrival = arrivedAt(file)
      arrivals.set(idOf(file), arrival)
      // Whatever its times say, it was not there at the last check.
      const from = Math.max(arrival, checks.get(root) ?? 0)
      const copy = {
        machine,
        path,
        root,
        stamp,
        fromGit: false,
        from,
        until: null,
        content: await parseConfig(file, readText(path) ?? ''),
      }
      added.push(copy, ...(await copiesFromGit(db, file, copy, arrival)))
    } catch (error) {
      problems.set(file.path, explain(error, file.path))
    }
  }

  // A folder that can no longer be reached ends its copies too: nothing is known of them from here on.
  const scanned = new Set(roots.map(({ root }) => root))
  const isGone = (copy: StampedCopy): boolean =>
    copy.content.kind !== 'place' &&
    (scanned.has(copy.root) ? files.get(idOf(copy))?.stamp !== copy.stamp : !isFolder(copy.root))
  return db.write(() => {
    // Read again under the lock, since another process may have recorded the same change.
    const current = new Map(currentCopies(db).map((copy) => [idOf(copy), copy]))
    const ended = [...current.values()].filter((copy) => isGone(copy) && known.get(idOf(copy))?.stamp === copy.stamp)
    for (const copy of ended) {
      const lastSeen = checks.get(copy.root) ?? copy.from
      const changedAt = Math.min(now, arrivals.get(idOf(copy)) ?? now)
      addCopy(db, {
        ...copy,
        goneBy: now,
        until: scan.watched?.has(copy.path) ? Math.max(lastSeen, changedAt) : lastSeen,
      })
    }
    const fresh = added.filter((copy) => copy.content.kind === 'place' || current.get(idOf(copy))?.stamp !== copy.stamp)
    for (const copy of fresh) addCopy(db, copy)
    noteChecked(db, scanned, now)
    const changed = ended.length + fresh.length > 0
    if (changed) db.touchContext()
    return { changed, roots, problems }
  })
}
