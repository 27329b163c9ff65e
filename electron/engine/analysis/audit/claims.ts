import type { EffortAudit } from '../../../../shared/contract/audit.ts'
import type { Level } from '../../../../shared/effort.ts'
import { isLoopType } from '../../sources/text/role-cue.ts'
import type { Context } from '../context.ts'
import type { HelperRecord, RunRecord } from '../digest/records.ts'
import { readRole } from '../rounds/roles.ts'

const BARE_LABEL = /^\W*effort\W+(?!level|setting|used)(\w+)\W*(.*)$/is
const ABOUT_ITSELF =
  /\b(I|my|ran|reasoning|thinking|configured|set|self|believed?|frontmatter|definition|instructed|requested)\b|CLAUDE_EFFORT/i
const THREE_WORDS = /\w\W+\w+\W+\w/
const SIZE_OF_WORK = /^(low|medium|med|high)$/i

/** Whether "Effort: medium" may be an estimate of the work still to do, and not the helper's own level. */
function maySizeWork(words: string, helper: HelperRecord, run: RunRecord, context: Context): boolean {
  const [, word, reason = ''] = BARE_LABEL.exec(words) ?? []
  if (!word || ABOUT_ITSELF.test(words)) return false
  const { role } = readRole(helper, run, context)
  if (role === 'plan' || role === 'explore' || THREE_WORDS.test(reason)) return true
  const wasAskedForLevel = isLoopType(helper.type) || run.report?.stage !== undefined
  if (role !== 'verify' || wasAskedForLevel || !SIZE_OF_WORK.test(word)) return false
  // Reviews rate their fixes. A loop's checker gives a verdict, and spells its level as Claude Code does.
  return !run.report?.verdict || word !== word.toLowerCase()
}

/** Whether what a helper said of its effort, in its last report, holds. Words that may be an estimate never accuse. */
export function judgeClaim(
  helper: HelperRecord,
  configured: Level | null,
  context: Context,
): Pick<EffortAudit, 'claimed' | 'claim' | 'claimWords' | 'claimMatchesConfigured'> {
  const run = helper.runs.at(-1)!
  const { claimed, claimWords = null } = run.report ?? {}
  const holds = claimed !== undefined && run.levels.includes(claimed)
  if (!claimed || (!holds && maySizeWork(claimWords ?? '', helper, run, context)))
    return { claimed: null, claim: claimWords ? 'vague' : 'none', claimWords, claimMatchesConfigured: null }
  return {
    claimed,
    claim: holds ? 'confirmed' : run.levels.length === 0 ? 'unconfirmed' : 'contradicted',
    claimWords,
    claimMatchesConfigured: configured && claimed === configured,
  }
}
