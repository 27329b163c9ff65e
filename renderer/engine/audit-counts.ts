import { sum } from '../../shared/collections.ts'
import type { AgreementCell, AuditView } from '../../shared/contract/audit.ts'

export const countOf = ({ cells }: AuditView, fits: (cell: AgreementCell) => boolean): number =>
  sum(cells, (cell) => (fits(cell) ? cell.helpers : 0))
