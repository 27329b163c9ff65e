import { ROLE_NAMES } from '../../shared/contract/labels.ts'
import { asLevel } from '../../shared/effort.ts'

/** One colour a role and one scale for effort, everywhere. Nothing else has a colour of its own. */
export function ownColour(split: string, key: string): string | undefined {
  if (split === 'role' && key in ROLE_NAMES) return `var(--role-${key})`
  if (split !== 'effort') return undefined
  const level = asLevel(key.split(' ')[0])
  return level ? `var(--effort-${level})` : 'var(--role-main)'
}

export const seriesColour = (rank: number): string => `var(--series-${Math.min(rank, 5)})`
