import table from '../resources/models.json' with { type: 'json' }
import { memoize } from './collections.ts'
import { LEVELS, type Ladder, type Level } from './effort.ts'
import { capitalise } from './format.ts'
import type { Tokens } from './spend.ts'

/** Dollars per million tokens. */
export type Rates = Tokens

/** In force from the start of the UTC day `from` to the start of the UTC day `until`. */
export interface DatedPrice {
  from?: string
  until?: string
  rates: Rates
  longPrompt?: { above: number; rates: Rates }
}

export interface Model {
  ladder: Ladder
  defaultEffort: Level | null
  fastMultiplier: number
  usMultiplier: number
  ignoresUserEffortLevel?: boolean
  prices: DatedPrice[]
}

export const MODEL_TABLE = table
export const MODELS: ReadonlyMap<string, Model> = new Map(Object.entries(table.models as Record<string, Model>))
const ALIASES: ReadonlyMap<string, string> = new Map(Object.entries(table.aliases))

/** The table's id for a model, less provider prefixes, dates and `[1m]`. Any other id comes back as it is. */
export const modelId = memoize((logged: string): string => {
  const plain = logged.replace(/\[\w{1,8}\]$/, '')
  const bare = plain
    .toLowerCase()
    .replace(/^.*anthropic[./](?=claude-)/, '')
    .replace(/-v\d(:\d)?$/, '')
    .replace(/(-v\d)?[-@](\d{8}|latest)$/, '')
  const id = ALIASES.get(bare) ?? bare
  return MODELS.has(id) ? id : plain
})

export const findModel = (logged: string | null): Model | undefined => MODELS.get(modelId(logged ?? ''))

/** Claude Code sends all five levels to a model that it does not know. */
export const ladderOf = (model: string | null): Ladder => findModel(model)?.ladder ?? LEVELS

/** "Opus 5.6" for claude-opus-5-6, as Claude Code's screens name it. */
export const modelName = memoize((logged: string): string => {
  const id = modelId(logged)
  if (!MODELS.has(id)) return id
  const parts = id.split('-').slice(1)
  const family = parts.find((part) => !/^\d/.test(part)) ?? ''
  const version = parts.filter((part) => /^[1-9]/.test(part)).join('.')
  return `${capitalise(family)} ${version}`
})
