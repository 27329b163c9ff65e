import { ClipboardPaste } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AuditView, Status } from '../../../shared/contract/audit.ts'
import { formatCount, plural } from '../../../shared/format.ts'
import { HelperList } from '../../components/helper-list.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { Stat, Stats } from '../../components/stat.tsx'
import { countOf, isContradicted, isFault } from '../../engine/audit-counts.ts'
import { useCall } from '../../engine/calls.ts'
import { openDialog, useFilters } from '../../state/route.ts'
import { Doctor } from './doctor.tsx'
import { Findings } from './findings.tsx'
import { LevelGrid } from './level-grid.tsx'

function Figures({ audit }: { audit: AuditView }): ReactNode {
  const withStatus = (...statuses: Status[]): number => countOf(audit, ({ status }) => statuses.includes(status))
  const faults = countOf(audit, isFault)
  const contradicted = countOf(audit, isContradicted)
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
            {audit.helpers > 0 && <LevelGrid audit={audit} />}
            <HelperList />
            <Doctor />
          </div>
        </>
      )}
    </Loaded>
  )
}
