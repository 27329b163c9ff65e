import type { RequestFact } from '../facts.ts'

export const REQUEST_COLUMNS =
  'id, at, model, effort, skill, input, output, cache_write, cache_write_1h, cache_read, searches, tariff, seen, reported_usd'

export const toRow = (r: RequestFact) =>
  [
    r.id,
    r.at,
    r.model,
    r.effort,
    r.skill,
    r.input,
    r.output,
    r.cacheWrite,
    r.cacheWrite1h,
    r.cacheRead,
    r.searches,
    r.tariff,
    r.seen,
    r.reportedUsd,
  ] as const

export type RequestRow = ReturnType<typeof toRow>

export const fromRow = (row: RequestRow): RequestFact => ({
  id: row[0],
  at: row[1],
  model: row[2],
  effort: row[3],
  skill: row[4],
  input: row[5],
  output: row[6],
  cacheWrite: row[7],
  cacheWrite1h: row[8],
  cacheRead: row[9],
  searches: row[10],
  tariff: row[11],
  seen: row[12],
  reportedUsd: row[13],
})
