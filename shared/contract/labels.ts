import type { Claim, ConfiguredBy, FileLine, Status } from './audit.ts'
import type { BreachRule, Role, Round, RoundsView, StageResult, Trigger, WarningRule } from './work.ts'
import { formatRatio } from '../format.ts'

export const SOURCE_NAMES: Record<ConfiguredBy, string> = {
  call: 'the Agent call',
  workflow: 'the workflow',
  definition: 'its definition',
  skill: 'a skill',
  parent: 'its parent helper',
  environment: 'an environment variable',
  session: 'the session',
  settings: 'settings',
  model: "the model's default",
  policy: "worca's policy",
}

export const ROLE_NAMES: Record<Role, string> = {
  build: 'Build',
  verify: 'Verify',
  plan: 'Plan',
  explore: 'Explore',
  other: 'Other',
  main: 'Main thread',
}

export const RESULT_NAMES: Record<StageResult, string> = {
  passed: 'Passed',
  failing: 'Failing',
  reviewed: 'Reviewed',
  unchecked: 'Unchecked',
}

export const STATUS_MEANINGS: Record<Status, string> = {
  applied: 'Ran at the level that was configured',
  clamped: 'The model lacks that level, and ran at the next one down',
  inherited: 'Nothing set a level for this helper',
  overridden: 'Ran at another level than the one configured',
  misconfigured: 'Its definition has an effort that Claude Code cannot use',
  unsupported: 'The model takes no effort level',
  unrecorded: 'The log does not record the level',
  unsure: 'Nothing proves what was configured at launch',
}

export const CLAIM_MEANINGS: Record<Claim, string> = {
  confirmed: 'The log bears out what it said',
  contradicted: 'The log shows another level than it said',
  unconfirmed: 'The log cannot say',
  vague: 'It named no single level',
  none: 'It said nothing of its effort',
}

export const TRIGGER_NAMES: Record<Trigger, string> = {
  'failed-check': 'Failed check',
  manual: 'Changed by hand',
  'test-failure': 'Test failure',
  'review-changes': 'Review asked for changes',
  replan: 'Plan sent back',
}

export const RULE_NAMES: Record<BreachRule | WarningRule, string> = {
  'checker-reused': 'Checker reused',
  'builder-checked': 'Builder checked itself',
  'builder-read-holdout': 'Builder read the held-back cases',
  'shipped-unverified': 'Shipped unverified',
  stall: 'Stalled',
  'weak-pass': 'Weak pass',
}

export const MATCH_PROBLEMS = { one: '', several: 'fits several helpers', none: 'fits no helper' }

/** "4 → 1 → 0": is there less to find each time? Null where no check listed its failures. */
export function failureTrend(rounds: Pick<Round, 'role' | 'failures' | 'verdict'>[], most = Infinity): string | null {
  const counts = rounds
    .filter(({ role }) => role === 'verify')
    .map(({ failures, verdict }) => failures ?? (verdict === 'pass' ? 0 : '?'))
  return rounds.some(({ failures }) => failures)
    ? [...(counts.length > most ? ['…'] : []), ...counts.slice(-most)].join(' → ')
    : null
}

/** The level that a helper claimed, or that its words named none. */
export const claimText = ({ claim, claimed }: { claim: Claim | null; claimed: string | null }): string | null =>
  claim === 'vague' ? 'vague' : claimed

export const fileAndLine = ({ path, line }: FileLine): string => (line ? `${path}:${line}` : path)

/** Both ratios, since they can differ widely. Null when no stage has both a build and a check. */
export function ratioSentence({ tokens, costUsd, approximate }: RoundsView['ratio']): string | null {
  if (tokens === null) return null
  const inDollars = costUsd === null ? '' : ` and ${formatRatio(costUsd)} in dollars`
  return `A check costs ${approximate ? 'about ' : ''}${formatRatio(tokens)} of a build in tokens${inDollars}`
}
