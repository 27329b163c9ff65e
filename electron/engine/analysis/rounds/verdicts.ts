import type { HelperRole, Round } from '../../../../shared/contract/work.ts'
import type { Context } from '../context.ts'
import type { HelperRecord, RunRecord } from '../digest/records.ts'

/** A builder that says its tests pass has given no verdict. */
export function readVerdict(
  { iteration }: HelperRecord,
  { id, report }: RunRecord,
  role: HelperRole,
  context: Context,
): VerdictReading {
  const judges = role === 'verify' || role === 'plan'
  const said = judges
    ? iteration
      ? { ...iteration, verdictWords: iteration.verdict && `outcome: ${iteration.outcome}`, rootCause: null }
      : report
    : null
  const corrected = context.get('verdict', id)
  const words = said?.verdictWords ?? null
  return {
    verdict: corrected === 'none' ? null : (corrected ?? said?.verdict ?? null),
    verdictWords: corrected ? `Corrected by you${words ? `; the report said: ${words}` : ''}` : words,
    rootCause: said?.rootCause ?? null,
    failures: said?.failures ?? null,
  }
}

type VerdictReading = Pick<Round, 'verdict' | 'verdictWords' | 'rootCause' | 'failures'>
