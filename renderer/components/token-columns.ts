import { formatCount } from '../../shared/format.ts'
import type { Spend } from '../../shared/spend.ts'
import type { Column } from './table.tsx'

export const TOKEN_COLUMNS: Column<Spend>[] = [
  { head: 'Input', cell: ({ tokens }) => formatCount(tokens.input), isFigure: true },
  {
    head: 'Output',
    cell: ({ tokens, lowerBound }) => (lowerBound ? '≥ ' : '') + formatCount(tokens.output),
    isFigure: true,
  },
  { head: 'Cache write', cell: ({ tokens }) => formatCount(tokens.cacheWrite5m + tokens.cacheWrite1h), isFigure: true },
  { head: 'Cache read', cell: ({ tokens }) => formatCount(tokens.cacheRead), isFigure: true },
]
