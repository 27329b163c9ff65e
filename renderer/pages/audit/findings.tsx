import { CircleCheck, Info, TriangleAlert } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Finding } from '../../../shared/contract/audit.ts'
import { formatAge, formatCost, plural } from '../../../shared/format.ts'
import { Card, type CardProps } from '../../components/card.tsx'
import { Empty } from '../../components/notice.tsx'
import { ShowMore } from '../../components/table.tsx'
import { save } from '../../state/preferences.ts'
import { hrefTo } from '../../state/route.ts'
import { attempt } from '../../state/toasts.ts'
import { Fix } from './fix.tsx'

function FindingItem({ finding }: { finding: Finding }): ReactNode {
  const { id, title, severity, evidence, helperCount, lastAt, dismissed } = finding
  const toggle = (): void =>
    attempt(
      save(
        { kind: 'dismissal', key: id, value: dismissed ? null : lastAt },
        dismissed ? 'Finding restored' : 'Dismissed until it happens again',
      ),
    )
  return (
    <li className="finding">
      {severity === 'problem' ? (
        <TriangleAlert className="bad" aria-label="Problem" />
      ) : (
        <Info className="quiet" aria-label="Notice" />
      )}
      <div className="grow">
        <h3>{title}</h3>
        <p className="quiet">{evidence.join(' ')}</p>
        <Fix {...finding} />
        <p className="hint">
          {helperCount > 0 && (
            <>
              <a href={hrefTo('/helpers', { finding: id })}>{plural(helperCount, 'helper')}</a> · {formatCost(finding)}{' '}
              ·{' '}
            </>
          )}
          last seen {formatAge(lastAt)}
        </p>
      </div>
      <button className="plain" aria-label={`${dismissed ? 'Restore' : 'Dismiss'}: ${title}`} onClick={toggle}>
        {dismissed ? 'Restore' : 'Dismiss'}
      </button>
    </li>
  )
}

export function Findings({
  findings,
  actions,
  span,
}: { findings: Finding[] } & Pick<CardProps, 'actions' | 'span'>): ReactNode {
  const [showsDismissed, setShowsDismissed] = useState(false)
  const [limit, setLimit] = useState(5)
  const open = findings.filter(({ dismissed }) => !dismissed)
  const shown = showsDismissed ? findings : open
  const toggle = open.length < findings.length && (
    <button className="plain" onClick={() => setShowsDismissed(!showsDismissed)}>
      {showsDismissed ? 'Hide' : 'Show'} {findings.length - open.length} dismissed
    </button>
  )
  return (
    <Card
      name="Findings"
      title={open.length > 0 ? plural(open.length, 'finding') : 'No open findings'}
      span={span}
      actions={
        <>
          {toggle}
          {actions}
        </>
      }
    >
      {shown.length === 0 && (
        <Empty>
          <CircleCheck className="good" /> Nothing in this selection needs your attention.
        </Empty>
      )}
      <ul className="list findings">
        {shown.slice(0, limit).map((finding) => (
          <FindingItem key={finding.id} finding={finding} />
        ))}
      </ul>
      <ShowMore shown={limit} count={shown.length} onMore={() => setLimit(limit * 3)} />
    </Card>
  )
}
