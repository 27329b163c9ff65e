import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'

const TONE_ICONS = { info: Info, warn: TriangleAlert, bad: CircleAlert }

export function Notice({ tone, children }: { tone: keyof typeof TONE_ICONS; children: ReactNode }): ReactNode {
  const Icon = TONE_ICONS[tone]
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      {children}
    </div>
  )
}

export function Failure({
  message,
  action,
}: {
  message: string
  action?: { label: string; run: () => void }
}): ReactNode {
  return (
    <Notice tone="bad">
      <span>{message}</span>
      {action && <button onClick={action.run}>{action.label}</button>}
    </Notice>
  )
}

export const Empty = ({ children }: { children: ReactNode }): ReactNode => <div className="empty">{children}</div>
