import type { Query } from '../../../shared/contract/query.ts'
import { UserError } from '../../../shared/errors.ts'
import { baseName } from '../../../shared/format.ts'
import { findModel, modelId } from '../../../shared/models.ts'
import { BUCKET, DAY, inSpan, readPeriod, type Span } from '../../../shared/time.ts'
import { below, typedPath } from '../locations.ts'
import { effortKey, type Entry, type Session } from './entries.ts'
import type { Family } from './family.ts'
import type { Ledger } from './ledger.ts'
import type { AuditedHelper, Run } from './work.ts'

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

function projectOf(ledger: Ledger, named: string): string {
  const [project, ...others] = projectsNamed(ledger, named)
  if (!project) throw new UserError(`No project is named "${named}". "effortscope usage --by project" lists them.`)
  if (others.length > 0)
    throw new UserError(
      `Several projects are named "${named}": ${[project, ...others].join(', ')}. Give the whole path.`,
    )
  return project
}

function sessionOf(ledger: Ledger, start: string): string {
  const ids = ledger.families
    .flatMap(({ sessions }) => sessions.map(({ id }) => id))
    .filter((id) => fold(id).startsWith(fold(start)))
  if (ids.includes(start)) return start
  if (ids.length === 1) return ids[0]!
  const problem = ids.length > 0 ? `Several session ids start with "${start}"` : `No session id starts with "${start}"`
  throw new UserError(`${problem}. "effortscope usage --by session" lists them.`)
}

/** A misspelt name would select nothing, and an audit of nothing passes. */
function modelOf({ families }: Ledger, named: string): string {
  const id = modelId(named)
  if (findModel(id) || families.some(({ entries }) => entries.some(({ model }) => model === id))) return id
  throw new UserError(`No model is named "${named}". "effortscope usage --by model" lists them.`)
}

function checkMachine({ db, sources }: Ledger, named: string): void {
  const machines = new Set([db.machine, ...[...sources.values()].map(({ machine }) => machine)])
  if (!machines.has(named)) throw new UserError(`No machine is named "${named}". Use ${[...machines].join(' or ')}.`)
}

/** A stage by the id of any of its rounds, or the latest of that name. */
function stageOf(families: Family[], named: string): { family: Family; id: string } {
  for (const family of families.toReversed()) {
    const stage = family.analysis.stages.findLast(
      ({ name, rounds }) => fold(name) === fold(named) || rounds.some(({ id }) => id === named),
    )
    if (stage) return { family, id: stage.id }
  }
  throw new UserError(`No stage is named "${named}". "effortscope rounds" lists them.`)
}

/** What one query selects. */
export class Scope {
  readonly ledger: Ledger
  readonly query: Query
  readonly span: Span
  readonly families: Family[]
  readonly project: string | undefined
  readonly session: string | undefined
  readonly stage: string | undefined
  /** Whether the query picks among the requests of a session, beyond their time. */
  readonly isNarrow: boolean
  private readonly picksSessions: boolean
  private readonly model: string | undefined

  constructor(ledger: Ledger, query: Query, span = readPeriod(query)) {
    this.ledger = ledger
    this.query = query
    this.span = span
    this.project = query.project && projectOf(ledger, query.project)
    this.session = query.session && sessionOf(ledger, query.session)
    this.model = query.model && modelOf(ledger, query.model)
    if (query.machine) checkMachine(ledger, query.machine)
    this.isNarrow = Boolean(query.model || query.role || query.effort || query.stage)
    this.picksSessions = Boolean(query.project || query.session || query.machine)
    const families = this.picksSessions
      ? ledger.families.filter(({ sessions }) => sessions.some((session) => this.hasSession(session)))
      : ledger.families
    const stage = query.stage ? stageOf(families, query.stage) : undefined
    this.stage = stage?.id
    // A helper can start, and a session can end, a while after the last request.
    this.families = (stage ? [stage.family] : families).filter(({ lastAt }) => lastAt + DAY >= span.from)
  }

  /** True for most families under most queries, and then nothing in them needs testing. */
  hasAllOf({ firstAt, lastAt }: Family): boolean {
    return !this.isNarrow && !this.picksSessions && firstAt - DAY >= this.span.from && lastAt + DAY < this.span.until
  }

  hasSession({ id, project, source }: Session): boolean {
    const { machine } = this.query
    return (
      (!this.project || project === this.project) &&
      (!this.session || id === this.session) &&
      (!machine || source.machine === machine)
    )
  }

  hasEntry(entry: Entry, family: Family): boolean {
    const { role, effort } = this.query
    return (
      inSpan(entry.at, this.span) &&
      this.hasSession(entry.session) &&
      (!this.model || entry.model === this.model) &&
      (!effort || effortKey(entry.effort, entry.session.isWorca) === effort) &&
      (!role || family.roleOf(entry) === role) &&
      (!this.stage || family.analysis.runs[entry.run]?.stageId === this.stage)
    )
  }

  /** A helper is in every period that it ran in, so that no audit of a period misses it. */
  hasHelper({ runs }: AuditedHelper): boolean {
    const { from, until } = this.span
    return runs.some((run) => run.record.at < until && run.record.endedAt >= from && this.fits(run))
  }

  /** A round is in the period that it started in, so that periods add up. */
  hasRun(run: Run): boolean {
    return inSpan(run.record.at, this.span) && this.fits(run)
  }

  private fits({ round, helper, stageId }: Run): boolean {
    const { role, effort } = this.query
    return (
      this.hasSession(helper.session) &&
      (!this.model || round.model === this.model) &&
      (!effort || effortKey(round.level, round.worca !== null) === effort) &&
      (!role || round.role === role) &&
      (!this.stage || stageId === this.stage)
    )
  }

  /** Visits roll-up rows, but single requests where the period's edge cuts through a row. */
  eachEntry(visit: (entry: Entry, family: Family) => void): void {
    const { from, until } = this.span
    const isCut = ({ at }: Entry): boolean => (at < from && from < at + BUCKET) || (at < until && until < at + BUCKET)
    for (const family of this.families) {
      if (family.firstAt >= until) continue
      const hasAll = this.hasAllOf(family)
      for (const entry of !hasAll && family.entries.some(isCut) ? family.requests() : family.entries) {
        if (hasAll || this.hasEntry(entry, family)) visit(entry, family)
      }
    }
  }

  /** In order of start within each family. */
  helpers(): AuditedHelper[] {
    const found: AuditedHelper[] = []
    for (const family of this.families) {
      const hasAll = this.hasAllOf(family)
      for (const helper of family.analysis.helpers) if (hasAll || this.hasHelper(helper)) found.push(helper)
    }
    return found
  }
}
