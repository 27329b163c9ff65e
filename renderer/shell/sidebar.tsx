import {
  Bot,
  ChartColumn,
  Gauge,
  LayoutDashboard,
  Monitor,
  Moon,
  Repeat,
  Search,
  Settings,
  ShieldCheck,
  SlidersHorizontal,
  Sun,
  TrendingUp,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import logo from '../../resources/icons/icon.svg'
import { PAGES, type PagePath } from '../../shared/contract/route.ts'
import type { EngineStatus } from '../../shared/contract/setup.ts'
import { formatRatio } from '../../shared/format.ts'
import { importedShare } from '../engine/progress.ts'
import { hrefTo, openDialog, useFilters, usePage } from '../state/route.ts'
import { useStore } from '../state/store.ts'
import { THEMES, themeStore } from '../state/theme.ts'

const ICONS: Record<PagePath, LucideIcon> = {
  '/': LayoutDashboard,
  '/rounds': Repeat,
  '/audit': ShieldCheck,
  '/escalations': TrendingUp,
  '/helpers': Bot,
  '/usage': ChartColumn,
  '/plan': Gauge,
  '/policy': SlidersHorizontal,
  '/settings': Settings,
}
const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon }

function Activity({ status }: { status: EngineStatus | undefined }): ReactNode {
  if (!status) return <span className="activity">Not connected</span>
  if (status.caughtUp && !status.progress) return <span className="activity live">Watching</span>
  const share = importedShare(status)
  return <span className="activity">Reading logs {share !== undefined && formatRatio(share)}</span>
}

export function Sidebar({ status }: { status: EngineStatus | undefined }): ReactNode {
  const page = usePage()
  const query = useFilters()
  const theme = useStore(themeStore)
  const ThemeIcon = THEME_ICONS[theme]
  return (
    <nav className="sidebar" aria-label="Pages">
      <div className="brand">
        <img src={logo} alt="" width={24} height={24} />
        <span>Effortscope</span>
      </div>
      <button className="find" title="Find" onClick={() => openDialog('search')}>
        <Search /> <span>Find</span> <kbd>{navigator.platform.startsWith('Mac') ? '⌘K' : 'Ctrl K'}</kbd>
      </button>
      {PAGES.map(({ path, title }) => {
        const Icon = ICONS[path]
        return (
          <a key={path} href={hrefTo(path, query)} title={title} aria-current={path === page ? 'page' : undefined}>
            <Icon /> <span>{title}</span>
          </a>
        )
      })}
      <div className="sidebar-foot">
        <Activity status={status} />
        <button
          className="icon"
          aria-label={`Theme: ${theme}`}
          title={`Theme: ${theme}`}
          onClick={() => themeStore.set(THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length]!)}
        >
          <ThemeIcon />
        </button>
      </div>
    </nav>
  )
}
