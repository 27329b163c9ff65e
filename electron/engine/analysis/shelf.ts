import { ensure, unique } from '../../../shared/collections.ts'
import { DAY } from '../../../shared/time.ts'
import type { Session } from './entries.ts'
import { byStart, type Family } from './family.ts'

/** Longer makes more work after each new line and at a period's edges; shorter makes more shelves to add up. */
const SHELF_MS = 30 * DAY

const placeOf = ({ project, source }: Session): string => `${project}\n${source.machine}`

export const shelfKeyOf = ({ startedAt, sessions }: Family): string =>
  `${Math.floor(startedAt / SHELF_MS)}\n${unique(sessions.map(placeOf)).join('\n')}`

/**
 * The families of one project that began in the same month or so. Most shelves never change again, and most queries
 * take one whole or not at all, so it keeps its own part of each answer.
 */
export class Shelf {
  /** In order of start. */
  readonly families: Family[]
  /** Every family on the shelf has the same projects and machines as these. */
  readonly sampleSessions: Session[]
  readonly firstAt: number
  readonly lastAt: number
  private readonly remembered = new Map<unknown, unknown>()

  constructor(families: Family[]) {
    this.families = families.sort(byStart)
    this.sampleSessions = families[0]!.sessions
    this.firstAt = families.reduce((first, { firstAt }) => Math.min(first, firstAt), families[0]!.startedAt)
    this.lastAt = families.reduce((last, { lastAt }) => Math.max(last, lastAt), 0)
  }

  remember<T>(key: unknown, compute: (families: Family[]) => T): T {
    return ensure(this.remembered, key, () => compute(this.families)) as T
  }

  /** Drops what was worked out from any of these rounds, helpers or sessions. */
  resetIfAbout(ids: ReadonlySet<string>): void {
    if (this.families.map((family) => family.resetIfAbout(ids)).includes(true)) this.remembered.clear()
  }
}
