import { sum } from '../../shared/collections.ts'
import type { AgreementCell, AuditView } from '../../shared/contract/audit.ts'

export const countOf = ({ cells }: AuditView, fits: (cell: AgreementCell) => boolean): number =>
  sum(cells, (cell) => (fits(cell) ? cell.helpers : 0))

export const isFault = ({ status }: AgreementCell): boolean => status === 'overridden' || status === 'misconfigured'
export const isContradicted = ({ claim }: AgreementCell): boolean => claim === 'contradicted'
