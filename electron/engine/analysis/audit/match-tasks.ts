import type { TaskRow } from '../../../../shared/contract/audit.ts'
import { plainText } from '../../../../shared/plain-text.ts'
import { modelName } from '../../../../shared/models.ts'
import type { ShownRow } from '../../sources/tasks/screen.ts'
import type { AuditedHelper } from '../work.ts'

const squeeze = (text: string): string => plainText(text).normalize('NFC').replace(/\s+/g, ' ').trim()

function fits(row: ShownRow, { view }: AuditedHelper, description: string): boolean {
  if (row.agentId) return view.id === row.agentId
  // The screen repeats the call's level, so a helper that ran as its call said can show no other.
  const { configuredBy, status, configured } = view.effort
  if (row.shown && configuredBy === 'call' && status === 'applied' && configured !== row.shown) return false
  const shown = squeeze(row.description)
  const start = shown.replace(/ ?(…|\.\.\.)$/, '')
  if (start === shown ? description !== shown : !description.startsWith(start)) return false
  const [model, name] = [
    row.model?.replace(/ ?\(.*$/, '').toLowerCase(),
    view.model && modelName(view.model).toLowerCase(),
  ]
  const isSameModel = !model || !name || name === view.model || (row.cutOff ? name.startsWith(model) : name === model)
  return isSameModel && (!row.type || row.type === view.type)
}

/**
 * A screen shows one session. Where a row fits several helpers, the only session that fits the most rows decides;
 * failing that, the row stays unmatched.
 */
export function matchTasks(rows: ShownRow[], helpers: AuditedHelper[]): TaskRow[] {
  const descriptions = helpers.map(({ view }) => squeeze(view.description ?? ''))
  const candidates = rows.map((row) => helpers.filter((helper, index) => fits(row, helper, descriptions[index]!)))
  const sessionsByRow = candidates.flatMap((found) => [...new Set(found.map(({ session }) => session))])
  const [best, runnerUp] = [...Map.groupBy(sessionsByRow, (session) => session).values()].sort(
    (a, b) => b.length - a.length,
  )
  const session = best && best.length > (runnerUp?.length ?? 0) ? best[0] : undefined
  const narrowed = candidates.map((found) =>
    found.length > 1 && found.some((one) => one.session === session)
      ? found.filter((one) => one.session === session)
      : found,
  )

  return rows.map(({ description, status, model, shown, cutOff }, index) => {
    const found = narrowed[index]!
    const isContested = narrowed.some((other, at) => at !== index && other.length === 1 && other[0] === found[0])
    const helper = found.length === 1 && !isContested ? found[0]!.view : null
    const match = helper ? 'one' : found.length > 0 ? 'several' : 'none'
    return {
      description,
      status,
      model,
      shown,
      cutOff,
      match,
      helperId: helper?.id ?? null,
      ran: helper?.effort.ran ?? null,
      helper,
    }
  })
}
