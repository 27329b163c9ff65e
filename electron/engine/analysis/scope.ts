import type { Query } from '../../../shared/contract/query.ts'
import { readPeriod } from '../../../shared/period.ts'
import { BUCKET, bucketOf, DAY, inSpan, type Span } from '../../../shared/time.ts'
import { effortKey, type Entry, type Session } from './entries.ts'
import { byStart, type Family } from './family.ts'
import type { Ledger } from './ledger.ts'
import { machineNamed, modelNamed, projectNamed, sessionNamed, stageNamed } from './names.ts'
import type { Shelf } from './shelf.ts'
import type { AuditedHelper, Run } from './work.ts'

/** A helper can start, and a push can end, a while after the last request. */
const MARGIN_MS = DAY
const ALL_TIME: Span = { from: -Infinity, until: Infinity }

/** What the names in a query stand for. */
interface Picks {
  project?: string
  machine?: string
  model?: string
  session?: string
  stage?: string
  /** That of the session or stage. */
  family?: Family
}

const isPicked = ({ id, project, source }: Session, picks: Picks): boolean =>
  (!picks.project || project === picks.project) &&
  (!picks.session || id === picks.session) &&
  (!picks.machine || source.machine === picks.machine)

function picksOf(ledger: Ledger, query: Query): Picks {
  const project = query.project && projectNamed(ledger, query.project)
  const session = query.session ? sessionNamed(ledger, query.session) : undefined
  const picks = {
    project,
    session: session?.id,
    model: query.model && modelNamed(ledger, query.model),
    machine: query.machine && machineNamed(ledger, query.machine),
  }
  const stage = query.stage
    ? stageNamed(ledger, query.stage, ({ sessions }) => sessions.some((one) => isPicked(one, picks)))
    : undefined
  return { ...picks, stage: stage?.id, family: (stage ?? session)?.family }
}

/** What one query selects. */
export class Scope {
  readonly ledger: Ledger
  readonly query: Query
  readonly span: Span
  readonly picks: Picks
  /** Whether the query picks among the requests of a session, beyond their time. */
  readonly isNarrow: boolean
  private listed: Family[] | undefined

  constructor(ledger: Ledger, query: Query, span = readPeriod(query), picks = picksOf(ledger, query)) {
    this.ledger = ledger
    this.query = query
    this.span = span
    this.picks = picks
    this.isNarrow = Boolean(query.model || query.role || query.effort || query.stage)
  }

  /** Those that may hold something that is selected, in order of start. */
  get families(): Family[] {
    const { family } = this.picks
    return (this.listed ??= (family ? [family] : this.shelves().flatMap(({ families }) => families))
      .filter((one) => this.mayReach(one.sessions, one.lastAt))
      .sort(byStart))
  }

  /**
   * `count` for each shelf, for the caller to add up and never change. That of a shelf that is taken whole is kept
   * under `name`, which must tell apart all that `count` depends on besides its scope.
   */
  tally<T>(name: string, count: (part: Scope) => T): T[] {
    const { query, picks, span } = this
    if (picks.family) return [count(this)]
    const key = JSON.stringify([name, picks.model, query.role, query.effort, query.timezone])
    return this.shelves().map((shelf) => {
      const isWhole =
        shelf.firstAt - MARGIN_MS >= span.from &&
        shelf.lastAt + MARGIN_MS < span.until &&
        shelf.sampleSessions.every((session) => this.hasSession(session))
      if (isWhole) return shelf.remember(key, (families) => count(this.part(families, ALL_TIME)))
      return count(
        this.part(
          shelf.families.filter(({ lastAt }) => lastAt + MARGIN_MS >= span.from),
          span,
        ),
      )
    })
  }

  hasSession(session: Session): boolean {
    return isPicked(session, this.picks)
  }

  hasEntry(entry: Entry, family: Family): boolean {
    const { role, effort } = this.query
    const { model, stage } = this.picks
    return (
      inSpan(entry.at, this.span) &&
      this.hasSession(entry.session) &&
      (!model || entry.model === model) &&
      (!effort || effortKey(entry.effort, entry.session.isWorca) === effort) &&
      (!role || family.roleOf(entry) === role) &&
      (!stage || family.analysis.runs[entry.run]?.stageId === stage)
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

  /** Visits roll-up rows, but single requests where the period's edge cuts through a row. */
  eachEntry(visit: (entry: Entry, family: Family) => void): void {
    const { from, until } = this.span
    const cutBuckets = [from, until].filter((edge) => edge % BUCKET > 0).map(bucketOf)
    const isCut = ({ at }: Entry): boolean => cutBuckets.includes(at)
    for (const family of this.families) {
      if (family.firstAt >= until) continue
      const { entries } = family
      const exact =
        cutBuckets.length > 0 && entries.some(isCut)
          ? [...entries.filter((entry) => !isCut(entry)), ...family.requestsIn(cutBuckets)]
          : entries
      for (const entry of exact) if (this.hasEntry(entry, family)) visit(entry, family)
    }
  }

  /** In order of start within each family. */
  helpers(): AuditedHelper[] {
    return this.families.flatMap(({ analysis }) => analysis.helpers.filter((helper) => this.hasHelper(helper)))
  }

  private shelves(): Shelf[] {
    return this.ledger.shelves.filter(
      ({ sampleSessions, firstAt, lastAt }) =>
        firstAt - MARGIN_MS < this.span.until && this.mayReach(sampleSessions, lastAt),
    )
  }

  private mayReach(sessions: Session[], lastAt: number): boolean {
    return lastAt + MARGIN_MS >= this.span.from && sessions.some((session) => this.hasSession(session))
  }

  private part(families: Family[], span: Span): Scope {
    const part = new Scope(this.ledger, this.query, span, this.picks)
    part.listed = families
    return part
  }

  private fits({ round, helper, stageId }: Run): boolean {
    const { role, effort } = this.query
    const { model, stage } = this.picks
    return (
      this.hasSession(helper.session) &&
      (!model || round.model === model) &&
      (!effort || effortKey(round.level, round.worca !== null) === effort) &&
      (!role || round.role === role) &&
      (!stage || stageId === stage)
    )
  }
}
