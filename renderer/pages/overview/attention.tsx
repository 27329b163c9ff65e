import { Info, TriangleAlert } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { Finding } from '../../../shared/contract/audit.ts'
import { formatCost, formatDuration, formatTokens, plural } from '../../../shared/format.ts'
import { EffortBadge } from '../../components/badges.tsx'
import { Card } from '../../components/card.tsx'
import { useCall } from '../../engine/calls.ts'
import { hrefTo, showHelper, useFilters } from '../../state/route.ts'

/** A helper's process can die without writing a line, so the list is asked for again this often. */
const LIVENESS_MS = 3000
const MOST_FINDINGS = 3

function Elapsed({ since }: { since: string }): ReactNode {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(timer)
  }, [])
  return formatDuration(now - Date.parse(since))
}

function RunningNow(): ReactNode {
  const query = useFilters()
  const running =
    useCall('running', { query }, { refetchInterval: ({ state }) => (state.data?.length ? LIVENESS_MS : false) })
      .data ?? []
  return (
    <Card title="Running now">
      {running.length === 0 && <p className="quiet">No helper is running.</p>}
      <ul className="list">
        {running.map(({ helper, level, since }) => (
          <li key={helper.key}>
            <span className="pulse" />
            <div className="grow">
              <button className="opener" onClick={() => showHelper(helper.key)}>
                {helper.description ?? helper.type ?? helper.id}
              </button>
              <p className="hint">
                {helper.requests > 0 ? `${formatTokens(helper)} tokens · ${formatCost(helper)}` : 'No reply yet'} ·{' '}
                <Elapsed since={since} />
              </p>
            </div>
            <EffortBadge level={level} asked={helper.effort.configuredBy === 'policy'} />
          </li>
        ))}
      </ul>
    </Card>
  )
}

export function Attention({ findings }: { findings: Finding[] | undefined }): ReactNode {
  const open = findings?.filter(({ dismissed }) => !dismissed) ?? []
  return (
    <div className="stack span-4">
      <RunningNow />
      <Card
        name="Open findings"
        title={open.length > 0 ? plural(open.length, 'open finding') : 'Findings'}
        actions={open.length > MOST_FINDINGS && <a href={hrefTo('/audit')}>See all</a>}
      >
        {findings && open.length === 0 && <p className="quiet">Nothing needs your attention.</p>}
        <ul className="list">
          {open.slice(0, MOST_FINDINGS).map((finding) => (
            <li key={finding.id}>
              {finding.severity === 'problem' ? <TriangleAlert className="bad" /> : <Info className="quiet" />}
              <div className="grow">
                <a className="opener" href={hrefTo('/audit')} title={finding.title}>
                  {finding.title}
                </a>
                {finding.helperCount > 0 && (
                  <p className="hint">
                    {plural(finding.helperCount, 'helper')} · {formatCost(finding)}
                  </p>
                )}
              </div>
            </li>
          ))}
        </ul>
      </Card>
    </div>
  )
}
