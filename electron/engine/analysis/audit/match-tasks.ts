import { descending, unique } from '../../../../shared/collections.ts'
import type { TaskRow } from '../../../../shared/contract/audit.ts'
import { modelName } from '../../../../shared/models.ts'
import { plainText } from '../../../../shared/plain-text.ts'
import { DAY } from '../../../../shared/time.ts'
import type { ShownRow } from '../../sources/tasks/screen.ts'
import type { Family } from '../family.ts'
import type { Scope } from '../scope.ts'
import type { AuditedHelper } from '../work.ts'

/** A screen has no date. It is taken to be at most this much older than the latest work that the query selects. */
const OLDEST_SCREEN_MS = DAY

interface Candidate {
  helper: AuditedHelper
  family: Family
  description: string
}

const squeeze = (text: string): string => plainText(text).normalize('NFC').replace(/\s+/g, ' ').trim()

function looksLike(row: ShownRow, { helper: { view }, description }: Candidate): boolean {
  // The screen repeats the call's level, so a helper that ran as its call said can show no other.
  const { configuredBy, status, configured } = view.effort
  if (row.shown && configuredBy === 'call' && status === 'applied' && configured !== row.shown) return false
  const shown = squeeze(row.description)
  const start = shown.replace(/ ?(…|\.\.\.)$/, '')
  if (start === shown ? description !== shown : !description.startsWith(start)) return false
  const model = row.model?.replace(/ ?\(.*$/, '').toLowerCase()
  const name = view.model && modelName(view.model).toLowerCase()
  const isSameModel = !model || !name || name === view.model || (row.cutOff ? name.startsWith(model) : name === model)
  return isSameModel && (!row.type || row.type === view.type)
}

/** A finished helper stays listed for as long as its session goes on. */
const lastListedAt = (row: ShownRow, { helper, family }: Candidate): number =>
  row.status === 'running' ? helper.record.runs.at(-1)!.endedAt : family.lastAt

/** For each row, the helpers that it may be. */
function candidatesFor(rows: ShownRow[], scope: Scope): Candidate[][] {
  const { families, span } = scope
  const begun = families.filter(({ firstAt }) => firstAt < span.until)
  const latest = begun.reduce((at, { lastAt }) => Math.max(at, lastAt), 0)
  const earliest = Math.min(latest, span.until) - OLDEST_SCREEN_MS
  const all = families.flatMap((family) =>
    family.analysis.helpers
      .filter((helper) => scope.hasHelper(helper))
      .map((helper) => ({ helper, family, description: squeeze(helper.view.description ?? '') })),
  )
  return rows.map((row) =>
    all.filter((one) =>
      row.agentId ? one.helper.view.id === row.agentId : lastListedAt(row, one) >= earliest && looksLike(row, one),
    ),
  )
}

/** A screen shows one session and its continuations: the only family that fits the most rows, if there is one. */
function familyShown(candidates: Candidate[][]): Family | undefined {
  const votes = candidates.flatMap((found) => unique(found.map(({ family }) => family)))
  const [best, runnerUp] = [...Map.groupBy(votes, (family) => family).values()].sort(descending(({ length }) => length))
  return best && best.length > (runnerUp?.length ?? 0) ? best[0] : undefined
}

/** A row stays unmatched unless exactly one helper can be meant, and no other row means that one. */
export function matchTasks(rows: ShownRow[], scope: Scope): TaskRow[] {
  const candidates = candidatesFor(rows, scope)
  const family = familyShown(candidates)
  const narrowed = candidates.map((found, index) =>
    family && !rows[index]!.agentId ? found.filter((one) => one.family === family) : found,
  )

  return rows.map(({ description, status, model, shown, cutOff, agentId }, index) => {
    const found = narrowed[index]!
    const isContested = narrowed.some((other, at) => at !== index && other.length === 1 && other[0] === found[0])
    const helper = found.length === 1 && !isContested && (family || agentId) ? found[0]!.helper.view : null
    return {
      description,
      status,
      model,
      shown,
      cutOff,
      match: helper ? 'one' : found.length > 0 ? 'several' : 'none',
      helperId: helper?.id ?? null,
      ran: helper?.effort.ran ?? null,
      helper,
    }
  })
}
