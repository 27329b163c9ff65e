import type { ReactNode } from 'react'

/** For a share of a limit. */
export const colourOfShare = (share: number): string =>
  share >= 1 ? 'var(--bad-mark)' : share >= 0.8 ? 'var(--warn-mark)' : 'var(--accent)'

export function Meter({ label, share, colour }: { label: string; share: number; colour?: string }): ReactNode {
  const percent = Math.max(0, Math.min(100, share * 100))
  return (
    <span className="meter" role="meter" aria-label={label} aria-valuenow={Math.round(percent)}>
      <i style={{ width: `${percent}%`, background: colour }} />
    </span>
  )
}
