import { useState, type ReactNode } from 'react'
import { STATUSES } from '../../shared/contract/audit.ts'
import type { HelperFilter } from '../../shared/contract/calls.ts'
import { asLevel } from '../../shared/effort.ts'
import { plural } from '../../shared/format.ts'
import { call, useCall } from '../engine/calls.ts'
import { useLimit } from '../state/limit.ts'
import { change, useFilters, useParameters, type RouteParameters } from '../state/route.ts'
import { Card } from './card.tsx'
import { CopyTables } from './copy-tables.tsx'
import { helpersAsText } from './helper-columns.tsx'
import { HelperRows, type Sorting } from './helper-rows.tsx'
import { FilterChip, Select } from './inputs.tsx'
import { Loaded } from './loaded.tsx'
import { Empty } from './notice.tsx'

const FIRST_ROWS = 100
const NARROWING = ['configured', 'ran', 'claimed', 'finding'] as const

function filterOf({ search, status, finding, ...levels }: RouteParameters): HelperFilter {
  const levelOf = (key: string): HelperFilter['ran'] => (levels[key] ? asLevel(levels[key]) : undefined)
  return {
    search,
    finding,
    status: STATUSES.find((known) => known === status),
    configured: levelOf('configured'),
    ran: levelOf('ran'),
    claimed: levelOf('claimed'),
  }
}

export function HelperList(): ReactNode {
  const query = useFilters()
  const parameters = useParameters()
  const [sort, setSort] = useState<Sorting>({ by: 'started', descending: true })
  const selection = { query, filter: filterOf(parameters), sort }
  const [limit, raiseLimit] = useLimit(FIRST_ROWS, selection)
  const result = useCall('helpers', { ...selection, limit })
  const narrow = (changes: RouteParameters): void => change(changes, { replaces: true })
  const actions = (
    <>
      {NARROWING.filter((key) => parameters[key]).map((key) => (
        <FilterChip key={key} onRemove={() => narrow({ [key]: undefined })}>
          {key === 'finding' ? 'One finding' : `${key} ${parameters[key]}`}
        </FilterChip>
      ))}
      <Select
        label="Status"
        value={parameters.status ?? ''}
        isSet={Boolean(parameters.status)}
        choices={[['', 'Any status'], ...STATUSES.map((status) => [status, status] as const)]}
        onChange={(status) => narrow({ status })}
      />
      <input
        type="search"
        aria-label="Search helpers"
        placeholder="Search"
        maxLength={300}
        value={parameters.search ?? ''}
        onChange={({ target }) => narrow({ search: target.value })}
      />
      <CopyTables allRows={async () => helpersAsText((await call('helpers', selection)).helpers, query.timezone)} />
    </>
  )
  return (
    <Card name="Helper list" title={result.data ? plural(result.data.count, 'helper') : 'Helpers'} actions={actions}>
      <Loaded result={result}>
        {(data) =>
          data.count === 0 ? (
            <Empty>No helpers here. They appear when Claude Code launches a subagent.</Empty>
          ) : (
            <HelperRows
              {...data}
              sort={sort}
              onSort={setSort}
              selection={JSON.stringify(selection)}
              onNearEnd={() => result.isPlaceholderData || raiseLimit()}
            />
          )
        }
      </Loaded>
    </Card>
  )
}
