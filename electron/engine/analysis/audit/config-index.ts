import { ascending, memoize } from '../../../../shared/collections.ts'
import type { ConfigCopy, Definition, Place, SettingsFile } from '../../facts.ts'
import type { Session } from '../entries.ts'

export type DefinitionCopy = ConfigCopy<Definition>
export type DatedSettings = SettingsFile & { path: string; isProven: boolean; today?: SettingsFile }

export interface DefinitionLookup {
  /** The copy that is known to have been in force. */
  proven: DefinitionCopy | null
  /** Copies that may have been in force. They can clear a helper and never accuse one. */
  possible: DefinitionCopy[]
  /** The copy before the proven one. */
  previous: DefinitionCopy | null
  today: DefinitionCopy | null
}

/** Claude Code matches a type to a name in any letter case, with `_` for `-`. */
export const typeKey = (name: string): string => name.toLowerCase().replace(/[_ ]/g, '-')

export const SCOPE_ORDER: Definition['scope'][] = ['managed', 'project', 'user', 'plugin']

const stoodAt = (copy: ConfigCopy, at: number): boolean =>
  !copy.fromGit && copy.from <= at && (copy.until ?? Infinity) >= at
const wasGoneBy = (copy: ConfigCopy, at: number): boolean => (copy.goneBy ?? Infinity) <= at

/** The copies of one file on either side of a moment. */
function around<Copy extends ConfigCopy>(copies: Copy[], at: number): Copy[] {
  return [false, true].flatMap((fromGit) => {
    const own = copies.filter((copy) => copy.fromGit === fromGit)
    return [own.findLast((copy) => copy.from <= at && !wasGoneBy(copy, at)), own.find((copy) => copy.from > at)].filter(
      (copy) => copy !== undefined,
    )
  })
}

/** Answers what the agent files, skills and settings said at a given moment, and how surely. */
export class ConfigIndex {
  private readonly places = new Map<string, Place>()
  private readonly byMachine: Map<string, ConfigCopy[]>

  /** `copies` are in order of time. */
  constructor(copies: ConfigCopy[]) {
    for (const { machine, path, content } of copies)
      if (content.kind === 'place') this.places.set(`${machine}\n${path}`, content)
    this.byMachine = Map.groupBy(
      copies.filter(({ content }) => content.kind !== 'place'),
      ({ machine }) => machine,
    )
  }

  placeOf(machine: string, cwd: string | null): Place | undefined {
    return this.places.get(`${machine}\n${cwd}`)
  }

  /** The history of each file that applies to a session, strongest file first. */
  private readonly filesAt = memoize((key: string) => {
    const [machine, folder, cwd] = JSON.parse(key) as [string, string, string | null]
    const roots = [...(this.placeOf(machine, cwd)?.roots ?? []), folder]
    const applying = (this.byMachine.get(machine) ?? []).filter(
      ({ root, content }) => roots.includes(root) || (content as Definition).scope === 'managed',
    )
    const definitions = (applying.filter(({ content }) => content.kind !== 'settings') as DefinitionCopy[]).sort(
      ascending(
        ({ content }) => SCOPE_ORDER.indexOf(content.scope),
        ({ root }) => roots.indexOf(root),
      ),
    )
    // Settings, unlike agents, are read from the working folder alone.
    const settings = (applying as ConfigCopy<SettingsFile>[]).filter(
      ({ root, content }) => content.kind === 'settings' && roots.slice(1, -1).every((outer) => outer !== root),
    )
    return {
      named: Map.groupBy(definitions, ({ content }) => `${content.kind}:${typeKey(content.name)}`),
      byPath: Map.groupBy(definitions, ({ path }) => path),
      settings: [...Map.groupBy(settings, ({ path }) => path).values()],
    }
  })

  private filesOf({ source, cwd }: Session): ReturnType<ConfigIndex['filesAt']> {
    return this.filesAt(JSON.stringify([source.machine, source.path, cwd]))
  }

  /** Every copy under a name, those that Claude Code never loads included. */
  copiesNamed(session: Session, kind: Definition['kind'], name: string): DefinitionCopy[] {
    return this.filesOf(session).named.get(`${kind}:${typeKey(name)}`) ?? []
  }

  definitionAt(session: Session, kind: Definition['kind'], name: string, at: number): DefinitionLookup {
    const loaded = this.copiesNamed(session, kind, name).filter(({ content }) => !content.notLoaded)
    const today = loaded.find((copy) => copy.until === null) ?? null
    const possible: DefinitionCopy[] = []
    for (const [path, copies] of Map.groupBy(loaded, (copy) => copy.path)) {
      const standing = copies.findLast((copy) => stoodAt(copy, at))
      if (!standing) {
        // A file that stood under another name at the time defined something else.
        if (
          !this.filesOf(session)
            .byPath.get(path)!
            .some((copy) => stoodAt(copy, at))
        )
          possible.push(...around(copies, at))
        continue
      }
      const { scope, effort } = standing.content
      // A project folder that is not here may have held a stronger file, and which of two equals won is not logged.
      const mayBeShadowed =
        possible.length > 0 ||
        (scope !== 'managed' && scope !== 'plugin' && !this.placeOf(session.source.machine, session.cwd))
      const rivals = loaded.filter(
        (copy) =>
          copy.path !== path &&
          copy.root === standing.root &&
          copy.content.scope === scope &&
          copy.content.effort !== effort &&
          !wasGoneBy(copy, at),
      )
      if (mayBeShadowed || rivals.length > 0)
        return { proven: null, possible: [...possible, standing, ...rivals], previous: null, today }
      return {
        proven: standing,
        possible: [],
        previous: copies.findLast((copy) => !copy.fromGit && copy.from < standing.from) ?? null,
        today,
      }
    }
    return { proven: null, possible, previous: null, today }
  }

  /** Each settings file as it stood, or else its nearest copy. */
  settingsAt(session: Session, at: number): DatedSettings[] {
    return this.filesOf(session).settings.flatMap((copies) => {
      const standing = copies.findLast((copy) => stoodAt(copy, at))
      const copy = standing ?? around(copies, at)[0]
      return copy
        ? [
            {
              ...copy.content,
              path: copy.path,
              isProven: standing !== undefined,
              today: copies.find(({ until }) => until === null)?.content,
            },
          ]
        : []
    })
  }
}
