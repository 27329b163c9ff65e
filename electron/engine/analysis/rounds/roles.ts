import { memoize } from '../../../../shared/collections.ts'
import type { HelperRole, Round } from '../../../../shared/contract/work.ts'
import { cueFromType, cueFromVerb } from '../../sources/text/role-cue.ts'
import { BUILT_IN_TYPES } from '../../sources/text/vocabulary.ts'
import type { Context } from '../context.ts'
import type { HelperRecord, RunRecord } from '../digest/records.ts'
import { fitsPattern } from './wildcard.ts'

type RoleReading = Pick<Round, 'role' | 'roleWords'>

const WORCA_ROLES: ReadonlyMap<string, HelperRole> = new Map([
  ['implement', 'build'],
  ['test', 'verify'],
  ['review', 'verify'],
  ['plan', 'plan'],
  ['plan_review', 'plan'],
  ['coordinate', 'plan'],
])

const reading = (role: HelperRole, roleWords: string): RoleReading => ({ role, roleWords })
const typeCue = memoize(cueFromType)

function fromRules(helper: HelperRecord, context: Context): RoleReading | null {
  const rule = context
    .values('roleRule')
    .findLast(({ field, pattern }) =>
      fitsPattern(field === 'description' && !pattern.includes('*') ? `*${pattern}*` : pattern, helper[field] ?? ''),
    )
  return rule ? reading(rule.role, `Your rule for the ${rule.field} "${rule.pattern}"`) : null
}

function fromNames({ type, description, iteration }: HelperRecord): RoleReading | null {
  if (iteration) return reading(WORCA_ROLES.get(iteration.stage) ?? 'other', `worca's ${iteration.stage} stage`)
  const byType = type && !BUILT_IN_TYPES.has(type) ? typeCue(type) : null
  if (byType) return reading(byType.role, `"${byType.word}" in its type`)
  const byVerb = cueFromVerb(description ?? '')
  return byVerb && reading(byVerb.role, `"${byVerb.word}" in its description`)
}

function fromConduct({ cue, edited, report }: RunRecord): RoleReading | null {
  if (cue?.role === 'verify' && edited && !report?.verdict)
    return reading('other', `Its brief says "${cue.word}", but it edited files`)
  if (cue) return reading(cue.role, `"${cue.word}" in its brief`)
  if (edited) return reading('build', 'It edited files')
  return report?.verdict ? reading('verify', 'It gave a verdict') : null
}

function fromBuiltInType({ type }: HelperRecord): RoleReading {
  const role = BUILT_IN_TYPES.get(type ?? '')
  return role
    ? reading(role, `The built-in type ${type}`)
    : reading('other', 'Nothing in its type, description or brief names a role')
}

export function readRole(helper: HelperRecord, run: RunRecord, context: Context): RoleReading {
  const corrected = context.get('role', run.id)
  if (corrected) return reading(corrected, 'Corrected by you')
  const first = helper.runs[0]!
  const usual = fromRules(helper, context) ?? fromNames(helper) ?? fromConduct(first) ?? fromBuiltInType(helper)
  const isAnswer =
    usual.role === 'verify' && run !== first && run.requests === 1 && !run.cue && !run.report?.verdictWords
  if (isAnswer && first.report?.verdict && !helper.unfinished)
    return reading('other', 'It only answered a question about its report')
  if (run === first || !run.cue) return usual
  // A resumed helper changes role only when its new brief and its conduct agree.
  const turnsChecker = usual.role === 'build' && run.cue.role === 'verify' && !run.edited
  const turnsBuilder = usual.role !== 'build' && run.cue.role === 'build' && run.edited
  return turnsChecker || turnsBuilder
    ? reading(run.cue.role, `"${run.cue.word}" in the message that resumed it`)
    : usual
}
