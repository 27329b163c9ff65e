import { styleText } from 'node:util'
import measureWidth from 'string-width'
import { descending, memoize, sum } from '../../shared/collections.ts'
import { UNKNOWN } from '../../shared/format.ts'
import { plainText } from '../../shared/plain-text.ts'

export interface Column<Row> {
  head: string
  cell: (row: Row) => string | null | undefined
  isFigure?: boolean
  /** Free text, which gives way first in a narrow terminal. */
  isText?: boolean
  /** Left out of a terminal too narrow for everything. */
  isExtra?: boolean
  /** An extra that takes the one before it along, which would mislead by itself. */
  isPaired?: boolean
}

/** Measuring anything but ASCII is slow, and most cells repeat. */
const stringWidth = memoize((text: string) => measureWidth(text))

const GAP = '  '
const LEAST_TEXT_WIDTH = 14
const TONES: ReadonlyMap<string, 'green' | 'red' | 'yellow'> = new Map([
  ...['PASS', 'Passed', 'applied'].map((word) => [word, 'green'] as const),
  ...['FAIL', 'Failing', 'overridden', 'misconfigured', 'spent'].map((word) => [word, 'red'] as const),
  ...['unsure', 'clamped', 'warning'].map((word) => [word, 'yellow'] as const),
])

/** `styleText` leaves text plain for a pipe, and under NO_COLOR. */
export const heading = (text: string): string => styleText('bold', plainText(text))
const dim = (text: string): string => styleText('dim', text)
export const lines = (...texts: (string | false | null | undefined)[]): string =>
  texts.flatMap((text) => (text ? [plainText(text)] : [])).join('\n')

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text
  const characters = [...text].slice(0, width)
  while (stringWidth(characters.join('')) >= width) characters.pop()
  return `${characters.join('')}…`
}

interface FilledColumn extends Omit<Column<never>, 'cell'> {
  cells: string[]
  width: number
}

function coloured(text: string, { isText }: FilledColumn): string {
  const tone = !isText && TONES.get(text)
  return tone ? styleText(tone, text) : text
}

/** Drops extras from the right, then narrows text. Null when that is not enough. */
function fit(columns: FilledColumn[], room: number): FilledColumn[] | null {
  const leastWidth = ({ width, isText }: FilledColumn): number => (isText ? Math.min(width, LEAST_TEXT_WIDTH) : width)
  const kept = columns.map((column) => ({ ...column }))
  const overflows = (widthOf: (column: FilledColumn) => number): boolean =>
    sum(kept, widthOf) + GAP.length * (kept.length - 1) > room
  while (overflows(leastWidth)) {
    const extra = kept.findLastIndex(({ isExtra }) => isExtra)
    if (extra < 0) return null
    if (kept[extra]!.isPaired) kept.splice(extra - 1, 2)
    else kept.splice(extra, 1)
  }
  const texts = kept.filter(({ isText }) => isText)
  while (overflows(({ width }) => width)) texts.sort(descending(({ width }) => width))[0]!.width -= 1
  return kept
}

function gridLine(columns: FilledColumn[], textOf: (column: FilledColumn) => string, paint: typeof coloured): string {
  return columns
    .map((column) => {
      const text = cut(textOf(column), column.width)
      const padding = ' '.repeat(column.width - stringWidth(text))
      return column.isFigure ? padding + paint(text, column) : paint(text, column) + padding
    })
    .join(GAP)
    .trimEnd()
}

/** One row as "Head: value" pairs, as many to a line as fit. */
function paragraph(columns: FilledColumn[], row: number, room: number): string {
  const packed: string[] = []
  for (const column of columns.filter(({ cells }) => cells[row])) {
    const [label, text] = [`${column.head}: `, column.cells[row]!]
    const pair = dim(label) + coloured(column.isText ? cut(text, Math.max(1, room - label.length)) : text, column)
    const joined = packed.length > 0 && packed.at(-1) + GAP + pair
    if (joined && stringWidth(joined) <= room) packed[packed.length - 1] = joined
    else packed.push(pair)
  }
  return packed.join('\n')
}

/** A grid where one fits the terminal, and else a paragraph for each row. Piped output is never cut. */
export function table<Row>(
  rows: Row[],
  columns: Column<Row>[],
  room = process.stdout.isTTY ? process.stdout.columns || Infinity : Infinity,
): string {
  if (rows.length === 0) return ''
  const filled = columns.map(({ cell, ...column }): FilledColumn => {
    const cells = rows.map((row) => plainText(cell(row) ?? UNKNOWN))
    const width = cells.reduce((widest, text) => Math.max(widest, stringWidth(text)), stringWidth(column.head))
    return { ...column, cells, width }
  })
  const fitted = fit(filled, room)
  if (!fitted) return rows.map((_, row) => paragraph(filled, row, room)).join('\n\n')
  return [
    gridLine(fitted, ({ head }) => head, dim),
    ...rows.map((_, row) => gridLine(fitted, ({ cells }) => cells[row]!, coloured)),
  ].join('\n')
}
