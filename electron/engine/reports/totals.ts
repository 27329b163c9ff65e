import { sum } from '../../../shared/collections.ts'
import { STATUSES, type AgreementCell, type Status } from '../../../shared/contract/audit.ts'
import type { Role, RoundsView } from '../../../shared/contract/work.ts'
import type { Spend } from '../../../shared/spend.ts'

export interface Part extends Spend {
  name: string
  rounds?: number
}

type Totals = Pick<RoundsView, 'build' | 'verify' | 'otherHelpers' | 'main' | 'whole'>

export const partsOf = ({ build, verify, otherHelpers, main }: Totals): (Part & { role: Role })[] => [
  { role: 'build', name: 'Build', ...build },
  { role: 'verify', name: 'Verify', ...verify },
  { role: 'other', name: 'Other helpers', ...otherHelpers },
  { role: 'main', name: 'Main thread', ...main },
]

export const partsAndTotalOf = (totals: Totals): Part[] => [...partsOf(totals), { name: 'Total', ...totals.whole }]

/** How many helpers have each status, for the statuses that occur. */
export const statusCounts = (cells: AgreementCell[]): { status: Status; helpers: number }[] =>
  STATUSES.map((status) => ({
    status,
    helpers: sum(cells, (cell) => (cell.status === status ? cell.helpers : 0)),
  })).filter(({ helpers }) => helpers > 0)
