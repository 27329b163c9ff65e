import type { RequestDetail, Role } from '../../../shared/contract/work.ts'
import { bucketOf, iso } from '../../../shared/time.ts'
import { workOf } from '../store/digests.ts'
import { loadThreads } from '../store/read-facts.ts'
import { MAIN_THREAD, placeRequests } from './digest/placement.ts'
import type { Rollup, Work } from './digest/records.ts'
import { unpackItems, billItemOf } from './digest/bill-items.ts'
import { entryOf, type Entry, type Session } from './entries.ts'
import type { Ledger } from './ledger.ts'
import { analyseWork, NO_WORK, type Analysis } from './work.ts'

export const byStart = (a: Family, b: Family): number =>
  a.startedAt - b.startedAt || (a.sessions[0]!.id < b.sessions[0]!.id ? -1 : 1)

/** A session with its continuations. It is priced on load, and audited only when a view needs that. */
export class Family {
  readonly sessions: Session[]
  readonly entries: Entry[]
  readonly unlogged: Rollup['unlogged']
  readonly limitHits: Rollup['limitHits']
  readonly startedAt: number
  /** Of its first request, or Infinity. */
  readonly firstAt: number
  readonly lastAt: number
  readonly revision: number
  private readonly ledger: Ledger
  private analysed: Analysis | undefined
  private edges: { key: string; requests: Entry[] } | undefined

  constructor(ledger: Ledger, revision: number, rollup: Rollup) {
    this.ledger = ledger
    this.revision = revision
    const { context, sources } = ledger
    this.sessions = rollup.sessions.map((record) => {
      const source = sources.get(record.source)!
      const { id, cwd, title, startedAt, isWorca } = record
      return { id, cwd, title, startedAt, isWorca, source, project: context.projectOf(source.machine)(cwd) }
    })
    this.entries = unpackItems(rollup.items).map((item) => entryOf(item, this.sessions[item.session]!, context.price))
    this.unlogged = rollup.unlogged
    this.limitHits = rollup.limitHits
    this.startedAt = this.sessions[0]!.startedAt
    this.firstAt = this.entries.reduce((first, { at }) => Math.min(first, at), Infinity)
    this.lastAt = [...this.entries, ...this.limitHits].reduce(
      (last, { at }) => Math.max(last, at),
      Math.max(this.sessions.at(-1)!.startedAt, this.unlogged?.at ?? 0),
    )
  }

  /** Drops the analysis if it involves any of these rounds, helpers or sessions. Returns whether it did. */
  resetIfAbout(ids: ReadonlySet<string>): boolean {
    const isAbout = this.analysed?.runs.some(
      ({ round }) => ids.has(round.id) || ids.has(round.helperKey) || ids.has(round.sessionId),
    )
    if (isAbout) this.analysed = undefined
    return isAbout === true
  }

  get analysis(): Analysis {
    if (this.analysed) return this.analysed
    const json = workOf(this.ledger.db, this.revision)
    return (this.analysed = json ? analyseWork(JSON.parse(json) as Work, this, this.ledger.context) : NO_WORK)
  }

  roleOf({ run }: Entry): Role {
    return run === MAIN_THREAD ? 'main' : (this.analysis.runs[run]?.round.role ?? 'other')
  }

  /** Every request by itself, read back from the facts, in order of time. */
  requests(): (Entry & { id: string })[] {
    const byId = new Map(this.sessions.map((session) => [session.id, session]))
    const { placed, sessions } = placeRequests(loadThreads(this.ledger.db, [...byId.keys()].sort()))
    return placed
      .map((one) => ({
        ...entryOf(billItemOf(one), byId.get(sessions[one.session]!.id)!, this.ledger.context.price),
        id: one.request.id,
      }))
      .sort((a, b) => a.at - b.at)
  }

  /** Those of the buckets that begin at these times. A page asks several times over, so the last answer is kept. */
  requestsIn(buckets: number[]): Entry[] {
    if (this.edges?.key !== String(buckets))
      this.edges = {
        key: String(buckets),
        requests: this.requests().filter(({ at }) => buckets.includes(bucketOf(at))),
      }
    return this.edges.requests
  }

  detailOf(request: Entry & { id: string }): RequestDetail {
    const { id, at, session, run, tariff: _tariff, ...figures } = request
    const round = run === MAIN_THREAD ? undefined : this.analysis.runs[run]?.round
    return {
      id,
      at: iso(at),
      sessionId: session.id,
      helperId: round?.helperId ?? null,
      roundId: round?.id ?? null,
      project: session.project,
      machine: session.source.machine,
      role: this.roleOf(request),
      effortAsked: session.isWorca,
      ...figures,
    }
  }
}
