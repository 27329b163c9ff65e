import type { ReactNode } from 'react'
import type { EngineStatus } from '../../shared/contract/setup.ts'
import { formatRatio } from '../../shared/format.ts'
import { Notice } from '../components/notice.tsx'
import { importedShare } from '../engine/progress.ts'
import { mergeBackup, switchSample } from '../state/database.ts'
import { hrefTo, useFilters, usePage } from '../state/route.ts'
import { attempt } from '../state/toasts.ts'

export function Banners({ status }: { status: EngineStatus }): ReactNode {
  const page = usePage()
  const query = useFilters()
  const { sample, recovery, problems, hasData, caughtUp } = status
  const share = importedShare(status)
  return (
    <>
      {sample && (
        <Notice tone="info">
          <span>
            <b>Sample data.</b> An invented week of work, in a database of its own.
          </span>
          <button className="plain" onClick={() => attempt(switchSample(false))}>
            Show my own logs
          </button>
        </Notice>
      )}
      {hasData && !caughtUp && share !== undefined && (
        <Notice tone="info">
          <span>Reading your logs, newest first: {formatRatio(share)}. The figures are not complete yet.</span>
        </Notice>
      )}
      {recovery && (
        <Notice tone="warn">
          <span>
            The database was damaged, so it was set aside as {recovery.setAside} and the logs were read again.
            {!recovery.backup && ' There is no backup of older history.'}
          </span>
          {recovery.backup && (
            <button onClick={() => attempt(mergeBackup(recovery.backup!))}>Restore the newest backup</button>
          )}
        </Notice>
      )}
      {problems.length > 0 && page !== '/settings' && (
        <Notice tone="warn">
          <span>{problems[0]}</span>
          <a href={hrefTo('/settings', query)}>{problems.length > 1 ? `${problems.length - 1} more` : 'Settings'}</a>
        </Notice>
      )}
    </>
  )
}
