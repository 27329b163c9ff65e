import { useState, type ReactNode } from 'react'
import { ROLE_NAMES } from '../../shared/contract/labels.ts'
import type { Query } from '../../shared/contract/query.ts'
import { formatTime } from '../../shared/format.ts'
import { modelName } from '../../shared/models.ts'
import { DATE_FORMS, readPeriod } from '../../shared/period.ts'
import { FormDialog } from '../components/form-dialog.tsx'
import { FilterChip, including, Select, type Choice } from '../components/inputs.tsx'
import { useCall } from '../engine/calls.ts'
import { change, NO_FILTERS, useFilters } from '../state/route.ts'

const PERIODS: Choice[] = [
  [' ', 'All time'],
  ['today ', 'Today'],
  ['yesterday yesterday', 'Yesterday'],
  ['7d ', 'Last 7 days'],
  ['30d ', 'Last 30 days'],
  ['90d ', 'Last 90 days'],
]
const CUSTOM = 'custom'

function periodName({ since, until, timezone }: Query): string {
  const [from, to] = [since, until].map((text) => {
    if (!text || !Date.parse(text)) return text
    if (/^\d{4}-\d\d-\d\d$/.test(text)) return formatTime(text, 'date', 'UTC')
    return text.endsWith('Z') ? formatTime(text, 'moment', timezone) : text
  })
  return from === to ? from! : from && to ? `${from} to ${to}` : from ? `Since ${from}` : `Until ${to}`
}

function PeriodFilter({ query }: { query: Query }): ReactNode {
  const [isChoosing, setChoosing] = useState(false)
  const value = `${query.since ?? ''} ${query.until ?? ''}`
  const choose = (chosen: string): void =>
    chosen === CUSTOM ? setChoosing(true) : change({ since: chosen.split(' ')[0], until: chosen.split(' ')[1] })
  return (
    <>
      <Select
        label="Period"
        value={value}
        isSet={value !== ' '}
        choices={[...including(PERIODS, value, () => periodName(query)), [CUSTOM, 'Choose dates…']]}
        onChange={choose}
      />
      {isChoosing && (
        <FormDialog
          title="Choose dates"
          hint={`Both ends count. Write them like ${DATE_FORMS}.`}
          action="Apply"
          fields={[
            { name: 'since', label: 'From', initial: query.since, isOptional: true },
            { name: 'until', label: 'To', initial: query.until, isOptional: true },
            {
              name: 'timezone',
              label: 'Time zone',
              initial: query.timezone,
              isOptional: true,
              placeholder: new Intl.DateTimeFormat().resolvedOptions().timeZone,
            },
          ]}
          onSubmit={async ({ since, until, timezone }) => {
            readPeriod({ since, until, timezone })
            change({ since, until, timezone })
          }}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  )
}

/** The one query, which drives every view. */
export function FilterBar(): ReactNode {
  const query = useFilters()
  const facets = useCall('facets', { query }).data
  const filter = (key: keyof Query, label: string, all: string, choices: Choice[] = []): ReactNode => {
    const value = query[key] ?? ''
    return (
      <Select
        label={label}
        value={value}
        isSet={value !== ''}
        choices={including([['', all], ...choices], value)}
        onChange={(chosen) => change({ [key]: chosen })}
      />
    )
  }
  const chips = [
    ['session', facets?.session ?? query.session],
    ['stage', facets?.stage ?? query.stage],
    ['effort', query.effort],
    ['timezone', query.timezone],
  ] as const
  return (
    <div className="filters" role="search" aria-label="Filters">
      {chips
        .filter(([key]) => query[key])
        .map(([key, name]) => (
          <FilterChip key={key} onRemove={() => change({ [key]: undefined })}>
            <span className="quiet">{key}</span> <span className="clip">{name}</span>
          </FilterChip>
        ))}
      <PeriodFilter query={query} />
      {filter(
        'project',
        'Project',
        'All projects',
        facets?.projects.map(({ key, label }) => [key, label]),
      )}
      {filter(
        'model',
        'Model',
        'All models',
        facets?.models.map((model) => [model, modelName(model)]),
      )}
      {filter('role', 'Role', 'All roles', Object.entries(ROLE_NAMES))}
      {(facets?.machines.length ?? 0) > 1 &&
        filter(
          'machine',
          'Machine',
          'All machines',
          facets?.machines.map((name) => [name, name]),
        )}
      {Object.keys(query).length > 0 && (
        <button className="plain" onClick={() => change(NO_FILTERS)}>
          Clear
        </button>
      )}
    </div>
  )
}
