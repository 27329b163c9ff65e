import { Check, CircleDashed, Eye, TriangleAlert, X, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { EffortAudit, Status } from '../../shared/contract/audit.ts'
import { RESULT_NAMES, ROLE_NAMES } from '../../shared/contract/labels.ts'
import type { Role, StageResult, Verdict, WorcaEffort } from '../../shared/contract/work.ts'
import { LEVELS, rank, type Level } from '../../shared/effort.ts'
import { formatLevel, UNKNOWN } from '../../shared/format.ts'

type Tone = 'good' | 'bad' | 'warn' | 'neutral'

export const Unknown = (): ReactNode => <span className="quiet">{UNKNOWN}</span>

export const Pill = ({
  tone,
  Icon,
  title,
  children,
}: {
  tone: Tone
  Icon?: LucideIcon
  title?: string
  children: ReactNode
}): ReactNode => (
  <span className={`pill ${tone}`} title={title}>
    {Icon && <Icon />}
    {children}
  </span>
)

const RUNG_PATHS = LEVELS.map((_, index) => `M${index * 4 + 0.8} 11.2v-${2.4 + index * 2}h1.4v${2.4 + index * 2}z`)

/** Five bars, filled up to the level, so that it reads without colour. */
export const Rungs = ({ level }: { level: Level }): ReactNode => (
  <svg className="rungs" viewBox="0 0 19 12" aria-hidden>
    <path stroke={`var(--effort-${level})`} d={RUNG_PATHS.slice(0, rank(level) + 1).join('')} />
    <path stroke="var(--line-strong)" d={RUNG_PATHS.slice(rank(level) + 1).join('')} />
  </svg>
)

export function EffortBadge({ level, asked = false }: { level: Level | null; asked?: boolean }): ReactNode {
  if (!level) return <Unknown />
  return (
    <span className="effort" title={asked ? 'What worca asked for, never a measurement' : undefined}>
      <Rungs level={level} />
      {formatLevel(level, asked)}
    </span>
  )
}

export function ClaimBadge({ effort: { claim, claimed, claimWords } }: { effort: EffortAudit }): ReactNode {
  if (claim === 'contradicted')
    return (
      <Pill tone="bad" Icon={X} title={`It wrote "${claimWords}", which the log contradicts`}>
        {claimed}
        <span className="unseen">, contradicted</span>
      </Pill>
    )
  return claim === 'vague' ? (
    <span className="quiet" title={claimWords ?? undefined}>
      vague
    </span>
  ) : (
    <EffortBadge level={claimed} />
  )
}

const STATUS_TONES: Record<Status, Tone> = {
  applied: 'good',
  clamped: 'warn',
  inherited: 'neutral',
  overridden: 'bad',
  misconfigured: 'bad',
  unsupported: 'warn',
  unrecorded: 'neutral',
  unsure: 'neutral',
}

export function StatusBadge({
  effort: { status, explanation },
}: {
  effort: Pick<EffortAudit, 'status' | 'explanation'>
}): ReactNode {
  const tone = STATUS_TONES[status]
  return (
    <Pill tone={tone} Icon={tone === 'good' ? Check : tone === 'bad' ? TriangleAlert : undefined} title={explanation}>
      {status}
    </Pill>
  )
}

export const VerdictBadge = ({ verdict }: { verdict: Verdict | null }): ReactNode =>
  verdict ? (
    <Pill tone={verdict === 'pass' ? 'good' : 'bad'} Icon={verdict === 'pass' ? Check : X}>
      {verdict.toUpperCase()}
    </Pill>
  ) : (
    <Unknown />
  )

const RESULT_LOOKS: Record<StageResult, [Tone, LucideIcon]> = {
  passed: ['good', Check],
  failing: ['bad', X],
  reviewed: ['neutral', Eye],
  unchecked: ['neutral', CircleDashed],
}

export const ResultBadge = ({ result }: { result: StageResult }): ReactNode => (
  <Pill tone={RESULT_LOOKS[result][0]} Icon={RESULT_LOOKS[result][1]}>
    {RESULT_NAMES[result]}
  </Pill>
)

export const Swatch = ({ colour, children }: { colour: string; children?: ReactNode }): ReactNode => (
  <span className="swatch">
    <i style={{ background: colour }} />
    {children}
  </span>
)

export const RoleBadge = ({ role }: { role: Role }): ReactNode => (
  <Swatch colour={`var(--role-${role})`}>{ROLE_NAMES[role]}</Swatch>
)

/** Where a worca level came from, and what changed it on the way. */
export function WorcaNote({
  effort: { source, requested, level, base, cappedFrom },
}: {
  effort: WorcaEffort
}): ReactNode {
  const parts = [
    `source ${source ?? 'unknown'}`,
    base && base !== level && `base ${base}`,
    requested && requested !== level && `requested ${requested}`,
    cappedFrom ? `capped from ${cappedFrom}` : requested && requested !== level && "fitted to the model's ladder",
  ]
  return <span className="quiet">{parts.filter(Boolean).join(', ')}</span>
}
