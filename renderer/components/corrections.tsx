import type { ReactNode } from 'react'
import { ROLE_NAMES } from '../../shared/contract/labels.ts'
import { HELPER_ROLES, type HelperRole, type Round } from '../../shared/contract/work.ts'
import { save, usePreferences } from '../state/preferences.ts'
import { attempt } from '../state/toasts.ts'
import { Select, type Choice } from './inputs.tsx'

const AS_READ: Choice<''> = ['', 'As read from the log']
export const ROLE_CHOICES = HELPER_ROLES.map((role): Choice<HelperRole> => [role, ROLE_NAMES[role]])
const VERDICT_CHOICES = [
  ['pass', 'PASS'],
  ['fail', 'FAIL'],
  ['none', 'No verdict'],
] as const

const useIsCorrected = (kind: 'role' | 'verdict', { id }: Round): boolean =>
  usePreferences()[kind]?.some(([key]) => key === id) ?? false

export function RoleSelect({ round }: { round: Round }): ReactNode {
  const isCorrected = useIsCorrected('role', round)
  return (
    <Select<HelperRole | ''>
      label={`Role of ${round.description ?? round.helperId}`}
      value={round.role}
      isSet={isCorrected}
      choices={isCorrected ? [...ROLE_CHOICES, AS_READ] : ROLE_CHOICES}
      onChange={(role) => attempt(save({ kind: 'role', key: round.id, value: role || null }, 'Role corrected'))}
    />
  )
}

export function VerdictSelect({ round }: { round: Round }): ReactNode {
  const isCorrected = useIsCorrected('verdict', round)
  return (
    <Select<'pass' | 'fail' | 'none' | ''>
      label={`Verdict of ${round.description ?? round.helperId}`}
      value={round.verdict ?? 'none'}
      isSet={isCorrected}
      choices={isCorrected ? [...VERDICT_CHOICES, AS_READ] : VERDICT_CHOICES}
      onChange={(verdict) =>
        attempt(save({ kind: 'verdict', key: round.id, value: verdict || null }, 'Verdict corrected'))
      }
    />
  )
}
