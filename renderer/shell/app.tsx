import { Component, useEffect, type ReactNode } from 'react'
import { PAGES, type PagePath } from '../../shared/contract/route.ts'
import { Failure } from '../components/loaded.tsx'
import { useCall } from '../engine/calls.ts'
import { AuditPage } from '../pages/audit/audit.tsx'
import { EscalationsPage } from '../pages/escalations/escalations.tsx'
import { HelpersPage } from '../pages/helpers.tsx'
import { OverviewPage } from '../pages/overview/overview.tsx'
import { PlanPage } from '../pages/plan/plan.tsx'
import { PolicyPage } from '../pages/policy/policy.tsx'
import { RoundsPage } from '../pages/rounds/rounds.tsx'
import { SettingsPage } from '../pages/settings/settings.tsx'
import { UsagePage } from '../pages/usage.tsx'
import { Welcome } from '../pages/welcome.tsx'
import { change, NO_FILTERS, useFilters, usePage } from '../state/route.ts'
import { Banners } from './banners.tsx'
import { Dialogs } from './dialogs.tsx'
import { FilterBar } from './filter-bar.tsx'
import { Sidebar } from './sidebar.tsx'
import { Toasts } from './toasts.tsx'

const VIEWS: Record<PagePath, { View: () => ReactNode; isFiltered: boolean }> = {
  '/': { View: OverviewPage, isFiltered: true },
  '/rounds': { View: RoundsPage, isFiltered: true },
  '/audit': { View: AuditPage, isFiltered: true },
  '/escalations': { View: EscalationsPage, isFiltered: true },
  '/helpers': { View: HelpersPage, isFiltered: true },
  '/usage': { View: UsagePage, isFiltered: true },
  '/plan': { View: PlanPage, isFiltered: false },
  '/policy': { View: PolicyPage, isFiltered: false },
  '/settings': { View: SettingsPage, isFiltered: false },
}

/** A fault in drawing one page leaves the rest of the window working. */
class PageBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  override render(): ReactNode {
    const { error } = this.state
    return error ? (
      <Failure
        message={`This page could not be drawn: ${error.message}. Open another page, and report it if it repeats.`}
      />
    ) : (
      this.props.children
    )
  }
}

export function App(): ReactNode {
  const page = usePage()
  const query = useFilters()
  const status = useCall('status', {})
  const { View, isFiltered } = VIEWS[page]
  const { title } = PAGES.find(({ path }) => path === page)!
  const hasNothing = isFiltered && status.data?.hasData === false
  // A filter can name a project that was forgotten, or that belongs to the sample.
  const { error: filterError } = useCall('facets', { query }, { enabled: isFiltered && status.data?.hasData === true })
  useEffect(() => void (document.title = `${title} · Effortscope`), [title])

  return (
    <div className="app">
      <Sidebar status={status.data} />
      <main>
        <header className="top">
          <h1>{title}</h1>
          {isFiltered && status.data?.hasData && <FilterBar />}
        </header>
        <div className="page" key={page} role="region" aria-label={`${title} page`} tabIndex={0}>
          {status.data && <Banners status={status.data} />}
          {status.error ? (
            <Failure message={status.error.message} action={{ label: 'Try again', run: () => void status.refetch() }} />
          ) : hasNothing ? (
            <Welcome status={status.data!} />
          ) : isFiltered && filterError ? (
            <Failure
              message={filterError.message}
              action={{ label: 'Clear the filters', run: () => change(NO_FILTERS) }}
            />
          ) : (
            status.data && (
              <PageBoundary>
                <View />
              </PageBoundary>
            )
          )}
        </div>
      </main>
      <Dialogs />
      <Toasts />
    </div>
  )
}
