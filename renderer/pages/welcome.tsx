import type { ReactNode } from 'react'
import logo from '../../resources/icons/icon.svg'
import type { EngineStatus } from '../../shared/contract/setup.ts'
import { AddSource } from '../components/add-source.tsx'
import { importedShare } from '../engine/progress.ts'
import { switchSample } from '../state/database.ts'
import { attempt } from '../state/toasts.ts'

export function Welcome({ status }: { status: EngineStatus }): ReactNode {
  return (
    <section className="welcome" aria-label="Welcome">
      <img src={logo} alt="" width={52} height={52} />
      {status.caughtUp ? (
        <>
          <h2>No Claude Code logs yet</h2>
          <p className="quiet">Effortscope looked here, and keeps looking. Your first session appears as it happens.</p>
          <ul>
            {status.sources
              .filter(({ origin }) => origin !== 'history')
              .map(({ kind, path, found }) => (
                <li key={kind + path}>
                  <code>{path}</code> <span className="quiet">{found ? 'no logs' : 'not found'}</span>
                </li>
              ))}
          </ul>
          <div className="row">
            <AddSource kind="claudeFolder" className="primary">
              Choose a folder…
            </AddSource>
            <button onClick={() => attempt(switchSample(true))}>Try sample data</button>
          </div>
        </>
      ) : (
        <>
          <h2>Reading your logs</h2>
          <p className="quiet">The newest come first. Nothing leaves this machine.</p>
          <progress aria-label="Logs read" value={importedShare(status)} />
        </>
      )}
    </section>
  )
}
