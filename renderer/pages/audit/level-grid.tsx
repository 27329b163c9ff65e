import type { ReactNode } from 'react'
import type { AgreementCell, AuditView } from '../../../shared/contract/audit.ts'
import { LEVELS, type Level } from '../../../shared/effort.ts'
import { formatCount, plural } from '../../../shared/format.ts'
import { Card } from '../../components/card.tsx'
import { CopyTables } from '../../components/copy-tables.tsx'
import { countOf, isFault } from '../../engine/audit-counts.ts'
import { go } from '../../state/route.ts'

const AXIS_LEVELS = [...LEVELS, null]

export function LevelGrid({ audit }: { audit: AuditView }): ReactNode {
  const cell = (configured: Level | null, ran: Level | null): ReactNode => {
    const isHere = (one: AgreementCell): boolean => one.configured === configured && one.ran === ran
    const count = countOf(audit, isHere)
    const wrong = countOf(audit, (one) => isHere(one) && isFault(one))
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
