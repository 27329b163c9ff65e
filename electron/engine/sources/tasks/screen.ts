import { asLevel, LEVELS, type Level } from '../../../../shared/effort.ts'
import { UserError } from '../../../../shared/errors.ts'
import { stripEscapes } from '../../../../shared/plain-text.ts'
import { asList, asName, asObject, clip, parseObject, type Loose } from '../values.ts'

/** A helper's row. Shell rows, prompts and the conversation above the dialog are never taken. */
export interface ShownRow {
  description: string
  status: string | null
  model: string | null
  shown: Level | null
  cutOff: boolean
  /** Known in some layouts; used for matching and not stored. */
  type?: string
  agentId?: string
}

const STATUS = 'running|done|completed|failed|killed|stopped|pending|queued|idle|paused|error|starting|waiting'
const LIST_ROW = new RegExp(String.raw`^(.+?)(?: \((${STATUS})\)| +(${STATUS}))(?:, unread)?(?: ·(.*)|…)?$`, 'i')
const EARLIER_ROW = /^(.+?) {2,}([\w:.-]+) · started /
const DETAIL_FIGURES = /^(?:[✔✓✘✗] ?)?(?:(\S+) · )?(?:(\S+) · )?\d+[hms](?: \d+[ms]){0,2} · (?:\S+ tokens|\d+ tools?)/u
const SECTION =
  /^(shells|monitors|(?:background|local|remote) agents|agents|completed|earlier in this session)(?: \(\d+\))?$/i
const LONGEST_LINE = 600

/** "Opus 4.6 (1M context) (xhig…": the model, and the level where enough of it shows. */
function readModel(text: string): Pick<ShownRow, 'model' | 'shown' | 'cutOff'> {
  const isCut = /(…|\.\.\.)$/.test(text)
  const whole = text.replace(/(…|\.\.\.)$/, '').trim()
  const [, model = whole, word = ''] = /^(.*?) ?\(([a-z]*)\)?$/i.exec(whole) ?? []
  const fitting = LEVELS.filter((level) => word && level.startsWith(word.toLowerCase()))
  const shown = fitting.length === 1 ? fitting[0]! : null
  return { model: asName(model), shown, cutOff: isCut && !shown }
}

function readList(lines: string[]): ShownRow[] {
  let section = ''
  return lines.flatMap((line): ShownRow[] => {
    const text = line.replace(/^[❯>›] /u, '')
    const heading = SECTION.exec(text)?.[1]
    if (heading) section = heading.toLowerCase()
    if (heading || /^(shells|monitors)/.test(section)) return []

    const [, earlier, type] = (section.startsWith('earlier') && EARLIER_ROW.exec(text)) || []
    if (earlier) return [{ description: clip(earlier), status: null, model: null, shown: null, cutOff: false, type }]
    const [, description, inBrackets, inColumn, model] = LIST_ROW.exec(text.replace(/^[●◯○✔✓✘✗⏸■] /u, '')) ?? []
    // Finished shells lie among finished helpers, and only a helper's row names a model.
    const isHelper =
      model === undefined
        ? section.endsWith('agents')
        : /^ ?[a-z][\w. -]{0,40}(\d|…|$)/i.test(model) && !/^ ?exit/i.test(model)
    if (!description || !isHelper) return []
    const status = (inBrackets ?? inColumn ?? '').toLowerCase()
    return [{ description: clip(description.trim()), status, ...readModel(model ?? (text.endsWith('…') ? '…' : '')) }]
  })
}

function readDetail(lines: string[]): ShownRow[] {
  const at = lines.findIndex((line) => DETAIL_FIGURES.test(line))
  if (at < 1) return []
  const figures = lines[at]!
  const words = DETAIL_FIGURES.exec(figures)!.slice(1).filter(Boolean)
  const status = words.find((word) => new RegExp(`^(${STATUS})$`, 'i').test(word))
  // A long title wraps, up to the blank line or rule above it.
  const top = lines.slice(0, at).findLastIndex((line) => !line || /^[▔─]{3}/.test(line))
  const title = lines.slice(Math.max(top + 1, at - 3), at).join(' ')
  const [, type = words.find((word) => word !== status), description = title] = /^(\S+) › (.*)$/.exec(title) ?? []
  const last = figures.split(' · ').at(-1) ?? ''
  if (!description) return []
  return [
    {
      description: clip(description),
      status: status?.toLowerCase() ?? 'running',
      ...readModel(/tools?$|tokens$/.test(last) ? '' : last),
      type,
    },
  ]
}

/** `subagentStatusLine` payloads: one object, or one a line, of which the last says most. */
function readPayloads(text: string): ShownRow[] | null {
  const whole = parseObject(text)
  const payloads = (whole ? [whole] : text.split('\n').map(parseObject))
    .map((payload): Loose => asObject(payload?.stdin ?? payload))
    .filter((payload) => Array.isArray(payload.tasks))
  if (payloads.length === 0) return null
  const rows = new Map<string, ShownRow>()
  for (const task of payloads.flatMap((payload) => asList(payload.tasks)).map(asObject)) {
    const [agentId, description] = [asName(task.id), asName(task.description)]
    if (!agentId || !description || !String(task.type).includes('agent')) continue
    rows.set(agentId, {
      agentId,
      description,
      status: asName(task.status),
      model: asName(task.model),
      shown: asLevel(task.effort),
      cutOff: false,
    })
  }
  return [...rows.values()]
}

export function readTasks(input: string): ShownRow[] {
  const text = stripEscapes(input)
    .replace(/^\uFEFF/, '')
    .normalize('NFC')
  if (text.includes('\0')) throw new UserError('That text is not UTF-8. Save the /tasks screen as UTF-8 and try again.')
  const payloadRows = text.trimStart().startsWith('{') ? readPayloads(text) : null
  if (payloadRows) return payloadRows

  const all = text.split(/\r\n?|\n/).map((line) =>
    line
      .slice(0, LONGEST_LINE)
      .replaceAll('\t', '  ')
      .replace(/[\u00a0│]/g, ' ')
      .trim()
      .replace(/ {3,}/g, '  '),
  )
  // The dialog lies under the last heavy rule; above it is the conversation.
  const lines = all.slice(all.findLastIndex((line) => line.startsWith('▔▔▔')) + 1)
  const detail = readDetail(lines)
  if (detail.length > 0) return detail
  if (lines.includes('Shell details') || (lines.includes('shell') && lines.some((line) => line.startsWith('Runtime:'))))
    return []
  const start = lines.findLastIndex((line) => /^Background( tasks)?$/i.test(line))
  const rows = readList(lines.slice(start + 1))
  if (rows.length > 0 || start >= 0) return rows
  throw new UserError(
    'That is not a /tasks screen. In Claude Code, type /tasks while helpers run, and copy the list that opens.',
  )
}
