import { UserError } from '../../../shared/errors.ts'
import { baseName } from '../../../shared/format.ts'
import { findModel, modelId } from '../../../shared/models.ts'
import { below, typedPath } from '../locations.ts'
import type { Family } from './family.ts'
import type { Ledger } from './ledger.ts'

// A misspelt name would select nothing, and an audit of nothing passes. So each of these refuses one.

const fold = (text: string): string => text.normalize('NFC').toLowerCase()

/** The projects that a path or a folder name stands for. A path may lie inside its project. */
export function projectsNamed(ledger: Ledger, named: string): string[] {
  const projects = [...ledger.projectLabels.keys()]
  const path = ledger.context.projectOf(ledger.db.machine)(typedPath(named))
  const exact = projects.filter((project) => project === named)
  const byName = projects.filter((project) => fold(baseName(project)) === fold(named))
  const around = /[\\/]|^[.~]/.test(named) ? projects.filter((project) => below(project, path) !== null) : []
  return [exact, byName, around.sort((a, b) => b.length - a.length).slice(0, 1)].find((found) => found.length > 0) ?? []
}

export function projectNamed(ledger: Ledger, named: string): string {
  const [project, ...others] = projectsNamed(ledger, named).sort()
  if (!project) throw new UserError(`No project is named "${named}". "effortscope usage --by project" lists them.`)
  if (others.length > 0)
    throw new UserError(
      `Several projects are named "${named}": ${[project, ...others].join(', ')}. Give the whole path.`,
    )
  return project
}

export interface FoundInFamily {
  id: string
  family: Family
}

const sessionIdsOf = ({ sessions }: Family): string[] => sessions.map(({ id }) => id)

/** A session by its id, or the start of it. */
export function sessionNamed(ledger: Ledger, named: string): FoundInFamily {
  const exact = ledger.familyWith(named, sessionIdsOf)
  if (exact) return { id: named, family: exact }
  const found = ledger.families
    .flatMap((family) => sessionIdsOf(family).map((id) => ({ id, family })))
    .filter(({ id }) => fold(id).startsWith(fold(named)))
  if (found.length === 1) return found[0]!
  const problem =
    found.length > 0 ? `Several session ids start with "${named}"` : `No session id starts with "${named}"`
  throw new UserError(`${problem}. "effortscope usage --by session" lists them.`)
}

const roundIdsOf = ({ analysis }: Family): string[] => analysis.runs.map(({ round }) => round.id)

/** A stage by the id of any of its rounds, or the latest of that name in the families that `isChosen`. */
export function stageNamed(ledger: Ledger, named: string, isChosen: (family: Family) => boolean): FoundInFamily {
  const exact = ledger.familyWith(named, roundIdsOf)
  for (const family of (exact ? [exact] : ledger.families.toReversed()).filter(isChosen)) {
    const stage = family.analysis.stages.findLast(({ name, rounds }) =>
      exact ? rounds.some(({ id }) => id === named) : fold(name) === fold(named),
    )
    if (stage) return { family, id: stage.id }
  }
  throw new UserError(`No stage is named "${named}". "effortscope rounds" lists them.`)
}

const modelsOf = (families: Family[]): Set<string> =>
  new Set(families.flatMap(({ entries }) => entries.map(({ model }) => model)))

export const usedModels = ({ shelves }: Ledger): Set<string> =>
  new Set(shelves.flatMap((shelf) => [...shelf.remember(modelsOf, modelsOf)]))

export function modelNamed(ledger: Ledger, named: string): string {
  const id = modelId(named)
  if (findModel(id) || ledger.remember(usedModels).has(id)) return id
  throw new UserError(`No model is named "${named}". "effortscope usage --by model" lists them.`)
}

export function machineNamed({ db, sources }: Ledger, named: string): string {
  const machines = new Set([db.machine, ...[...sources.values()].map(({ machine }) => machine)])
  if (machines.has(named)) return named
  throw new UserError(`No machine is named "${named}". Use ${[...machines].join(' or ')}.`)
}
