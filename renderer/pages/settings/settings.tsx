import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { ALERT_KINDS } from '../../../shared/contract/plan.ts'
import { capitalise } from '../../../shared/format.ts'
import { Card } from '../../components/card.tsx'
import { Checkbox, Segments } from '../../components/inputs.tsx'
import { Loaded } from '../../components/loaded.tsx'
import { isDesktop } from '../../engine/bridge.ts'
import { call, callDesktop, useCall } from '../../engine/calls.ts'
import { usePreferences } from '../../state/preferences.ts'
import { useStore } from '../../state/store.ts'
import { THEMES, themeStore } from '../../state/theme.ts'
import { attempt } from '../../state/toasts.ts'
import { Corrections } from './corrections.tsx'
import { Data } from './data.tsx'
import { Prices } from './prices.tsx'
import { MergedProjects, PathMappings } from './projects.tsx'
import { LoopRules, RoleRules } from './rules.tsx'
import { Sources } from './sources.tsx'

const ALERT_NAMES: Record<(typeof ALERT_KINDS)[number], string> = {
  threshold: 'A plan window passes 75%, 90% or 100%',
  budget: 'A budget is nearly spent, or spent',
  finding: 'The audit has a new finding',
  stall: 'A stage fails three checks in a row',
}

function Notifications(): ReactNode {
  const muted = new Map(usePreferences().mutedAlert)
  return (
    <Card title="Notifications" hint="Each comes once, and never for old history." span={6}>
      {ALERT_KINDS.map((kind) => (
        <Checkbox
          key={kind}
          label={ALERT_NAMES[kind]}
          checked={!muted.has(kind)}
          onChange={(on) => attempt(call('setPreference', { kind: 'mutedAlert', key: kind, value: on ? null : true }))}
        />
      ))}
    </Card>
  )
}

function ThisApp(): ReactNode {
  const theme = useStore(themeStore)
  const login = useQuery({
    queryKey: ['startAtLogin'],
    queryFn: () => callDesktop('startAtLogin', {}),
    enabled: isDesktop,
  })
  return (
    <Card
      title="This app"
      hint={isDesktop && 'Closing the window leaves Effortscope in the tray, where it keeps reading your logs.'}
      span={6}
    >
      <Segments
        label="Theme"
        value={theme}
        choices={THEMES.map((one) => [one, capitalise(one)])}
        onChange={themeStore.set}
      />
      {isDesktop && (
        <Checkbox
          label="Start at login"
          checked={login.data ?? false}
          onChange={(on) => attempt(callDesktop('startAtLogin', { on }).then(() => login.refetch()))}
        />
      )}
    </Card>
  )
}

export function SettingsPage(): ReactNode {
  return (
    <Loaded result={useCall('status', {})}>
      {(status) => (
        <div className="grid">
          <Sources status={status} />
          <MergedProjects />
          <PathMappings />
          <Prices />
          <RoleRules />
          <Corrections />
          <LoopRules />
          <Notifications />
          <ThisApp />
          <Data status={status} />
        </div>
      )}
    </Loaded>
  )
}
