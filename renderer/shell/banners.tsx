import type { ReactNode } from 'react'
import type { EngineStatus } from '../../shared/contract/setup.ts'
import { formatRatio, plural } from '../../shared/format.ts'
import { Notice } from '../components/loaded.tsx'
import { call, queryClient } from '../engine/calls.ts'
import { go, hrefTo, NO_FILTERS, usePage } from '../state/route.ts'
import { attempt, toast } from '../state/toasts.ts'
import { importedShare } from './sidebar.tsx'

export async function switchSample(on: boolean): Promise<void> {
  go('/', NO_FILTERS)
  await call('useSample', { on })
  await queryClient.resetQueries()
}

export async function mergeBackup(file: string): Promise<void> {
  const { newRequests } = await call('merge', { file })
  toast({ text: `Merged: ${plural(newRequests, 'new request')}` })
}

export function Banners({ status }: { status: EngineStatus }): ReactNode {
  const page = usePage()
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
          <a href={hrefTo('/settings')}>{problems.length > 1 ? `${problems.length - 1} more` : 'Settings'}</a>
        </Notice>
      )}
    </>
  )
}
