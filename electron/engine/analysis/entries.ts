import type { Level } from '../../../shared/effort.ts'
import { formatLevel } from '../../../shared/format.ts'
import type { Pricer } from '../../../shared/pricing.ts'
import type { Spend } from '../../../shared/spend.ts'
import type { StoredSource } from '../store/sources.ts'
import type { SessionRecord } from './digest/records.ts'
import type { BillItem } from './digest/bill-items.ts'

export interface Session extends Omit<SessionRecord, 'source'> {
  source: StoredSource
  project: string
}

/** A bill item, with its price. */
export interface Entry extends Spend {
  at: number
  session: Session
  run: number
  model: string
  effort: Level | null
  tariff: number
}

export function entryOf(item: BillItem, session: Session, price: Pricer): Entry {
  const { at, run, model, effort, tariff, requests, tokens, lowerBound } = item
  const costUsd = item.reportedUsd ?? price(item)
  const unpricedRequests = costUsd === null ? requests : 0
  return { at, session, run, model, effort, tariff, requests, tokens, costUsd, unpricedRequests, lowerBound }
}

export const NO_LEVEL = 'none'

/** worca's levels are what it asked for, so they are never added to measured ones. */
export const effortKey = (level: Level | null, isAsked: boolean): string =>
  level ? formatLevel(level, isAsked) : NO_LEVEL

export const sessionName = ({ title, id }: Session): string => title ?? `Session ${id.slice(0, 8)}`
