import { styleText } from 'node:util'
import stringWidth from 'string-width'
import { sum } from '../../shared/collections.ts'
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
}

const GAP = 2
const LEAST_TEXT_WIDTH = 14
const TONES: ReadonlyMap<string, 'green' | 'red' | 'yellow'> = new Map([
  ...['PASS', 'Passed', 'applied'].map((word) => [word, 'green'] as const),
  ...['FAIL', 'Failing', 'overridden', 'misconfigured', 'spent'].map((word) => [word, 'red'] as const),
  ...['unsure', 'clamped', 'warning'].map((word) => [word, 'yellow'] as const),
])

/** `styleText` leaves text plain for a pipe, and under NO_COLOR. */
export const heading = (text: string): string => styleText('bold', plainText(text))
export const lines = (...texts: (string | false | null | undefined)[]): string =>
  texts.flatMap((text) => (text ? [plainText(text)] : [])).join('\n')

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text
  const characters = [...text].slice(0, width)
  while (stringWidth(characters.join('')) >= width) characters.pop()
  return `${characters.join('')}…`
}

/** Fits a terminal by narrowing text and dropping extras. Piped output is never cut. */
export function table<Row>(
  rows: Row[],
  columns: Column<Row>[],
  room = process.stdout.isTTY ? process.stdout.columns || Infinity : Infinity,
): string {
  if (rows.length === 0) return ''
  let laid = columns.map((column) => {
    const cells = [column.head, ...rows.map((row) => plainText(column.cell(row) ?? UNKNOWN))]
    return { ...column, cells, width: cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0) }
  })
  const overflow = (least: boolean): number =>
    sum(laid, ({ width, isText }) => (least && isText ? Math.min(width, LEAST_TEXT_WIDTH) : width) + GAP) - GAP - room
  for (const extra of laid.filter(({ isExtra }) => isExtra).reverse())
    if (overflow(true) > 0) laid = laid.filter((column) => column !== extra)
  while (overflow(false) > 0) {
    const widest = laid
      .filter(({ isText, width }) => isText && width > LEAST_TEXT_WIDTH / 2)
      .sort((a, b) => b.width - a.width)[0]
    if (!widest) break
    widest.width -= 1
  }

  const line = (index: number): string =>
    laid
      .map(({ cells, width, isFigure, isText }) => {
        const text = cut(cells[index]!, width)
        const tone = index === 0 ? 'dim' : !isText && TONES.get(text)
        const [shown, padding] = [tone ? styleText(tone, text) : text, ' '.repeat(width - stringWidth(text))]
        return isFigure ? padding + shown : shown + padding
      })
      .join(' '.repeat(GAP))
      .trimEnd()
  return Array.from({ length: rows.length + 1 }, (_, index) => line(index)).join('\n')
}
