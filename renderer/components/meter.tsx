import type { ReactNode } from 'react'
import type { Spend } from '../../shared/spend.ts'
import { Unknown } from './badges.tsx'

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

/** Null where the part has no price, or the whole cost nothing. */
export const costShare = (part: Spend, whole: Spend): number | null =>
  part.costUsd !== null && whole.costUsd ? part.costUsd / whole.costUsd : null

/** What a share of the cost is a share of. */
export const costName = ({ unpricedRequests }: Spend): string => (unpricedRequests > 0 ? 'priced cost' : 'cost')

export function CostMeter({
  name,
  part,
  whole,
  colour,
}: {
  name: string
  part: Spend
  whole: Spend
  colour?: string
}): ReactNode {
  const share = costShare(part, whole)
  return share === null ? <Unknown /> : <Meter label={`Share of ${name}`} share={share} colour={colour} />
}
