import type { Query } from '../../../shared/contract/query.ts'
import type { RunningHelper } from '../../../shared/contract/work.ts'
import { modelId } from '../../../shared/models.ts'
import { HOUR, iso, MINUTE } from '../../../shared/time.ts'
import type { Ledger } from '../analysis/ledger.ts'
import { Scope } from '../analysis/scope.ts'

/** With no word of its process, a helper this quiet is taken to have stopped. */
const SILENCE_MS = 5 * MINUTE
/** A process id can be used again, so even a live one is not believed for ever. */
const LONGEST_STEP_MS = 2 * HOUR

/** `processes` tells, for the sessions that Claude Code lists, whether their process is alive. */
export function runningView(ledger: Ledger, query: Query, processes: ReadonlyMap<string, boolean>): RunningHelper[] {
  const now = Date.now()
  const scope = new Scope(ledger, query, { from: now, until: Infinity })
  return scope.families.flatMap(({ analysis, sessions }) => {
    const known = sessions.flatMap(({ id }) => processes.get(id) ?? [])
    const patience = known.length === 0 ? SILENCE_MS : known.includes(true) ? LONGEST_STEP_MS : -Infinity
    return analysis.helpers.flatMap(({ view, record: { unfinished }, runs, session }): RunningHelper[] => {
      if (!unfinished || now - unfinished.at > patience || !scope.hasSession(session)) return []
      const { round, record } = runs.at(-1)!
      const model = round.model ?? (unfinished.model ? modelId(unfinished.model) : null)
      return [
        {
          helper: view,
          model,
          level: unfinished.effort ?? record.levels.at(-1) ?? round.level,
          since: iso(record.at),
        },
      ]
    })
  })
}
