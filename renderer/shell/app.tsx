import { useEffect, type ReactNode } from 'react'
import { PAGES, type PagePath } from '../../shared/contract/route.ts'
import type { EngineStatus } from '../../shared/contract/setup.ts'
import { Failure } from '../components/notice.tsx'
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
import { PageBoundary } from './page-boundary.tsx'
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

function Content({ page, status }: { page: PagePath; status: EngineStatus }): ReactNode {
  const { View, isFiltered } = VIEWS[page]
  // A filter can name a project that was forgotten, or that belongs to the sample.
  const { error } = useCall('facets', { query: useFilters() }, { enabled: isFiltered && status.hasData })
  if (isFiltered && !status.hasData) return <Welcome status={status} />
  if (isFiltered && error)
    return <Failure message={error.message} action={{ label: 'Clear the filters', run: () => change(NO_FILTERS) }} />
  return (
    <PageBoundary>
      <View />
    </PageBoundary>
  )
}

export function App(): ReactNode {
  const page = usePage()
  const status = useCall('status', {})
  const { title } = PAGES.find(({ path }) => path === page)!
  useEffect(() => void (document.title = `${title} · Effortscope`), [title])

  return (
    <div className="app">
      <Sidebar status={status.data} />
      <main>
        <header className="top">
          <h1>{title}</h1>
          {VIEWS[page].isFiltered && status.data?.hasData && <FilterBar />}
        </header>
        <div className="page" key={page} role="region" aria-label={`${title} page`} tabIndex={0}>
          {status.data && <Banners status={status.data} />}
          {status.error ? (
            <Failure message={status.error.message} action={{ label: 'Try again', run: () => void status.refetch() }} />
          ) : (
            status.data && <Content page={page} status={status.data} />
          )}
        </div>
      </main>
      <Dialogs />
      <Toasts />
    </div>
  )
}
