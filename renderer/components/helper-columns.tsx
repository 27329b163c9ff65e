import { memoize } from '../../shared/collections.ts'
import type { HelperSort } from '../../shared/contract/choices.ts'
import { claimText } from '../../shared/contract/labels.ts'
import type { Helper } from '../../shared/contract/work.ts'
import { baseName, formatCost, formatCount, formatTime, formatTokens, UNKNOWN } from '../../shared/format.ts'
import { modelName } from '../../shared/models.ts'
import { ClaimBadge, EffortBadge, RoleBadge, StatusBadge, VerdictBadge } from './badges.tsx'
import type { Column } from './table.tsx'

export interface SortedColumn extends Column<Helper> {
  name: HelperSort
  /** For copying, where the cell is more than text. */
  text?: (helper: Helper) => string | null
}

export const columnsIn = memoize((zone: string | undefined): SortedColumn[] => [
  {
    name: 'started',
    head: 'Started',
    cell: ({ startedAt }) => <span className="quiet">{formatTime(startedAt, 'moment', zone)}</span>,
    text: ({ startedAt }) => formatTime(startedAt, 'full', zone),
    isExtra: true,
  },
  { name: 'description', head: 'Helper', cell: ({ description, type, id }) => description ?? type ?? id, isText: true },
  { name: 'project', head: 'Project', cell: ({ project }) => baseName(project) },
  { name: 'role', head: 'Role', cell: ({ role }) => <RoleBadge role={role} />, text: ({ role }) => role },
  { name: 'model', head: 'Model', cell: ({ model }) => model && modelName(model) },
  {
    name: 'configured',
    head: 'Configured',
    cell: ({ effort }) => <EffortBadge level={effort.configured} />,
    text: ({ effort }) => effort.configured,
  },
  {
    name: 'ran',
    head: 'Ran',
    cell: ({ effort }) => <EffortBadge level={effort.ran} />,
    text: ({ effort }) => effort.ran,
  },
  {
    name: 'claimed',
    head: 'Claimed',
    cell: ({ effort }) => <ClaimBadge effort={effort} />,
    text: ({ effort }) => claimText(effort),
  },
  {
    name: 'status',
    head: 'Status',
    cell: ({ effort }) => <StatusBadge effort={effort} />,
    text: ({ effort }) => effort.status,
  },
  {
    name: 'verdict',
    head: 'Verdict',
    cell: ({ verdict }) => <VerdictBadge verdict={verdict} />,
    text: ({ verdict }) => verdict,
  },
  {
    name: 'tokens',
    head: 'Tokens',
    cell: (helper) => formatTokens(helper),
    text: (helper) => formatTokens(helper, formatCount),
    isFigure: true,
  },
  { name: 'cost', head: 'Cost', cell: (helper) => formatCost(helper), isFigure: true },
])

export function helpersAsText(helpers: Helper[], zone: string | undefined): string[][] {
  const columns = columnsIn(zone)
  const rowOf = (helper: Helper): string[] => columns.map(({ cell, text = cell }) => String(text(helper) ?? UNKNOWN))
  return [columns.map(({ head }) => head), ...helpers.map(rowOf)]
}
