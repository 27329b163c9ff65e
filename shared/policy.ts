import { sum } from './collections.ts'
import { fitToLadder, LEVELS, rank, type Ladder, type Level } from './effort.ts'
import { ladderOf } from './models.ts'

export const MODES = ['disabled', 'reactive', 'adaptive'] as const
export type Mode = (typeof MODES)[number]
export const DEFAULT_CAP: Level = 'xhigh'

export type RuleSetName = 'worca' | 'loop'
export type Loopback = 'test-failure' | 'review-changes' | 'replan'

export interface PolicyInput {
  rules: RuleSetName
  mode: Mode
  cap: Level
  agent: string
  model: string | null
  /** The agent's own level, which always beats the task's label. */
  agentLevel: Level | null
  label?: Level | null
  /** What sent the work back, oldest first. */
  loopbacks: readonly Loopback[]
}

export interface PolicyResult {
  /** Null: the policy sets no level. */
  level: Level | null
  /** On the five-rung ladder, before the collapse and the cap. */
  requested: Level | null
  cappedFrom: Level | null
  base: Level | null
  source: 'explicit' | 'adaptive:llm' | 'model_default' | 'reactive' | 'disabled'
}

interface RuleSet {
  ladder: (model: string | null) => Ladder
  builds: (agent: string) => boolean
  steps: (agent: string, loopbacks: readonly Loopback[]) => number
}

const BUILDER_RUNGS: Record<Loopback, number> = { 'test-failure': 1, 'review-changes': 2, replan: 0 }

function worcaLadder(model: string | null): Ladder {
  const [, family, version] = /^claude-(opus|sonnet|haiku)-(\d+-\d+)/.exec(model ?? '') ?? []
  if (family === 'haiku' || version === '4-5') return []
  return version === '4-6' ? ['low', 'medium', 'high', 'max'] : LEVELS
}

function worcaRungs(agent: string, loopback: Loopback | undefined): number {
  if (!loopback) return 0
  if (agent === 'implementer') return BUILDER_RUNGS[loopback]
  return agent === 'planner' && loopback === 'replan' ? 1 : 0
}

const isLoopBuilder = (agent: string): boolean => /builder/i.test(agent)

export const RULE_SETS: Record<RuleSetName, RuleSet> = {
  worca: {
    ladder: worcaLadder,
    builds: (agent) => agent === 'implementer',
    // worca multiplies the latest loopback's rungs by the count so far, so a level can fall again.
    steps: (agent, loopbacks) =>
      worcaRungs(agent, loopbacks.at(-1)) * loopbacks.filter((loopback) => worcaRungs(agent, loopback)).length,
  },
  loop: {
    ladder: ladderOf,
    builds: isLoopBuilder,
    steps: (agent, loopbacks) => (isLoopBuilder(agent) ? sum(loopbacks, (loopback) => BUILDER_RUNGS[loopback]) : 0),
  },
}

function climb(from: Level, steps: number, ladder: Ladder): Level | null {
  const start = fitToLadder(from, ladder)
  return start && (ladder[Math.min(ladder.indexOf(start) + steps, ladder.length - 1)] ?? null)
}

function sourceOf({ mode, agentLevel }: PolicyInput, base: Level | null): PolicyResult['source'] {
  if (mode === 'reactive') return 'reactive'
  if (!base) return 'model_default'
  if (mode === 'disabled') return 'disabled'
  return agentLevel ? 'explicit' : 'adaptive:llm'
}

export function applyPolicy(input: PolicyInput): PolicyResult {
  const { mode, agent } = input
  const rules = RULE_SETS[input.rules]
  const ladder = rules.ladder(input.model)
  const base = input.agentLevel ?? (mode === 'adaptive' && rules.builds(agent) ? (input.label ?? null) : null)
  const source = sourceOf(input, base)
  if (!base) return { level: null, requested: null, cappedFrom: null, base, source }

  const steps = mode === 'disabled' ? 0 : rules.steps(agent, input.loopbacks)
  const reached = climb(base, steps, ladder)
  const cap = mode === 'disabled' ? null : fitToLadder(input.cap, ladder, 'up')
  const capped = reached && cap && rank(reached) > rank(cap)
  return {
    level: capped ? cap : reached,
    requested: climb(base, steps, LEVELS),
    cappedFrom: capped ? reached : null,
    base,
    source,
  }
}

const FLOORS: ReadonlyMap<string, Level> = new Map([
  ['planner', 'high'],
  ['plan_reviewer', 'high'],
  ['reviewer', 'high'],
  ['workspace_planner', 'high'],
  ['coordinator', 'medium'],
  ['guardian', 'medium'],
  ['implementer', 'low'],
  ['tester', 'low'],
  ['learner', 'low'],
])

/** The level below which an agent tends to do its job badly. Advice only. A loop's checker counts as a reviewer. */
export const floorOf = (agent: string): Level | null =>
  FLOORS.get(agent) ?? (/checker|verifier/i.test(agent) ? 'high' : null)

/** What a provider does with the level that it is sent. */
export function effortControl(model: string | null): 'levels' | 'on-off' | 'none' {
  if (/minimax-m2/i.test(model ?? '')) return 'none'
  return /minimax-m3(?!\.\d)/i.test(model ?? '') ? 'on-off' : 'levels'
}
