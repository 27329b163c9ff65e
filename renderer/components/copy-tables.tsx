import { Copy } from 'lucide-react'
import type { ReactNode } from 'react'
import { spreadsheetText } from '../../shared/plain-text.ts'
import { copy } from '../state/clipboard.ts'

const textOf = (cell: HTMLTableCellElement): string =>
  cell.querySelector<HTMLElement>('[data-copy]')?.dataset.copy ??
  cell.querySelector('select')?.selectedOptions[0]?.text ??
  cell.innerText

/** Copies the tables of the section around it, as a spreadsheet pastes them. */
export function CopyTables(): ReactNode {
  const copyFrom = (section: Element | null): void => {
    const rows = [...(section?.querySelectorAll<HTMLTableRowElement>('tr:not(.nested)') ?? [])]
    const lineOf = ({ cells }: HTMLTableRowElement): string =>
      [...cells]
        .filter((cell) => !cell.matches('.action'))
        .map((cell) => spreadsheetText(textOf(cell)))
        .join('\t')
    copy(rows.map(lineOf).join('\n'), 'the rows shown')
  }
  return (
    <button
      className="icon"
      aria-label="Copy the table"
      title="Copy the table"
      onClick={({ currentTarget }) => copyFrom(currentTarget.closest('section'))}
    >
      <Copy />
    </button>
  )
}
