import { Copy } from 'lucide-react'
import type { ReactNode } from 'react'
import { spreadsheetText } from '../../shared/plain-text.ts'
import { copy } from '../state/clipboard.ts'
import { attempt } from '../state/toasts.ts'

const textOf = (cell: HTMLTableCellElement): string =>
  cell.querySelector<HTMLElement>('[data-copy]')?.dataset.copy ??
  cell.querySelector('select')?.selectedOptions[0]?.text ??
  cell.innerText

const rowsShownIn = (section: Element | null): string[][] =>
  [...(section?.querySelectorAll<HTMLTableRowElement>('tr:not(.nested)') ?? [])].map(({ cells }) =>
    [...cells].filter((cell) => !cell.matches('.action')).map(textOf),
  )

/** Copies the tables of the section around it, as a spreadsheet pastes them. `allRows` is for one that draws only some. */
export function CopyTables({ allRows }: { allRows?: () => Promise<string[][]> }): ReactNode {
  const copyFrom = async (section: Element | null): Promise<void> => {
    const rows = allRows ? await allRows() : rowsShownIn(section)
    copy(
      rows.map((cells) => cells.map(spreadsheetText).join('\t')).join('\n'),
      allRows ? 'every row' : 'the rows shown',
    )
  }
  return (
    <button
      className="icon"
      aria-label="Copy the table"
      title="Copy the table"
      onClick={({ currentTarget }) => attempt(copyFrom(currentTarget.closest('section')))}
    >
      <Copy />
    </button>
  )
}
