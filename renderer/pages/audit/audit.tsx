import { ClipboardPaste } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AuditView } from '../../../shared/contract/audit.ts'
import { LEVELS, type Level } from '../../../shared/effort.ts'
import { formatCount, plural } from '../../../shared/format.ts'
import { Card, CopyTables, Stat, Stats } from '../../components/card.tsx'
import { HelperTable } from '../../components/helper-table.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { countOf } from '../../engine/audit-counts.ts'
import { useCall } from '../../engine/calls.ts'
import { go, openDialog, useFilters } from '../../state/route.ts'
import { Doctor } from './doctor.tsx'
import { Findings } from './findings.tsx'

const AXIS_LEVELS = [...LEVELS, null]

function Grid({ audit }: { audit: AuditView }): ReactNode {
  const cell = (configured: Level | null, ran: Level | null): ReactNode => {
    const count = countOf(audit, (one) => one.configured === configured && one.ran === ran)
    const wrong = countOf(
      audit,
      (one) =>
        one.configured === configured &&
        one.ran === ran &&
        (one.status === 'overridden' || one.status === 'misconfigured'),
    )
    const tone = wrong > 0 ? 'bad' : configured && configured === ran ? 'good' : 'neutral'
    const label = `${plural(count, 'helper')} configured ${configured ?? 'unknown'}, ran ${ran ?? 'unknown'}`
    return (
      <td key={ran} className={configured && configured === ran ? 'diagonal' : undefined}>
        {count > 0 && (
          <button
            className={tone}
            aria-label={label}
            title={label}
            onClick={() => go('/helpers', { configured: configured ?? 'unknown', ran: ran ?? 'unknown' })}
          >
            {formatCount(count)}
            {wrong > 0 && '!'}
          </button>
        )}
      </td>
    )
  }
  return (
    <Card
      title="Configured by ran"
      hint="Helpers. Rows are configured, columns ran; ! marks a fault."
      span={5}
      actions={<CopyTables />}
    >
      <table className="level-grid" aria-label="Configured by ran">
        <thead>
          <tr>
            <th>
              <span className="unseen">Configured</span>
            </th>
            {AXIS_LEVELS.map((level) => (
              <th key={level} scope="col">
                {level ?? 'n/a'}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {AXIS_LEVELS.map((configured) => (
            <tr key={configured}>
              <th scope="row">{configured ?? 'n/a'}</th>
              {AXIS_LEVELS.map((ran) => cell(configured, ran))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  )
}

function Figures({ audit }: { audit: AuditView }): ReactNode {
  const withStatus = (...statuses: string[]): number => countOf(audit, ({ status }) => statuses.includes(status))
  const [faults, contradicted] = [
    withStatus('overridden', 'misconfigured'),
    countOf(audit, ({ claim }) => claim === 'contradicted'),
  ]
  return (
    <Stats>
      <Stat
        label="Ran as configured"
        value={formatCount(withStatus('applied', 'clamped'))}
        hint={`of ${plural(audit.helpers, 'helper')}; ${formatCount(withStatus('inherited'))} inherited`}
      />
      <Stat
        label="Not as configured"
        value={formatCount(faults)}
        tone={faults > 0 ? 'bad' : undefined}
        hint="Overridden or misconfigured"
      />
      <Stat
        label="Claims contradicted"
        value={formatCount(contradicted)}
        tone={contradicted > 0 ? 'bad' : undefined}
        hint={`of ${formatCount(countOf(audit, ({ claim }) => claim !== 'none'))} made`}
      />
      <Stat label="Cannot tell" value={formatCount(withStatus('unsure', 'unrecorded'))} hint="No proof either way" />
    </Stats>
  )
}

export function AuditPage(): ReactNode {
  const result = useCall('audit', { query: useFilters(), limit: 0 })
  const paste = (
    <button onClick={() => openDialog('tasks')}>
      <ClipboardPaste /> Paste /tasks
    </button>
  )
  return (
    <Loaded result={result}>
      {(audit) => (
        <>
          {audit.helpers > 0 && <Figures audit={audit} />}
          <div className="grid">
            <Findings findings={audit.findings} actions={paste} span={audit.helpers > 0 ? 7 : 12} />
            {audit.helpers > 0 && <Grid audit={audit} />}
            <HelperTable />
            <Doctor />
          </div>
        </>
      )}
    </Loaded>
  )
}
