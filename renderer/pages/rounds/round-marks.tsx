import { Check, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { ROLE_NAMES } from '../../../shared/contract/labels.ts'
import type { Round } from '../../../shared/contract/work.ts'
import { formatCost, formatLevel } from '../../../shared/format.ts'
import { Rungs } from '../../components/badges.tsx'
import { showHelper } from '../../state/route.ts'

const MOST_MARKS = 12

const inWords = ({ role, level, verdict, worca }: Round): string =>
  `${ROLE_NAMES[role]} at ${level ? formatLevel(level, worca !== null) : 'an unknown level'}${verdict ? `, ${verdict.toUpperCase()}` : ''}`

/** A build shows its level, a check its verdict. */
function markOf({ role, level, verdict }: Round): ReactNode {
  if (role === 'build') return level ? <Rungs level={level} /> : 'B'
  if (verdict === null) return '?'
  return verdict === 'pass' ? <Check className="good" /> : <X className="bad" />
}

export function RoundMarks({ rounds }: { rounds: Round[] }): ReactNode {
  return (
    <span className="marks" data-copy={rounds.map(inWords).join('; ')}>
      {rounds.length > MOST_MARKS && <span className="quiet">+{rounds.length - MOST_MARKS}</span>}
      {rounds.slice(-MOST_MARKS).map((round) => {
        const label = `${inWords(round)}, ${formatCost(round)}`
        return (
          <button
            key={round.id}
            className={`mark ${round.role}`}
            tabIndex={-1}
            aria-label={label}
            title={label}
            onClick={() => showHelper(round.helperKey)}
          >
            {markOf(round)}
          </button>
        )
      })}
    </span>
  )
}
