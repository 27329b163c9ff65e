import type { HelperRole } from '../../../../shared/contract/work.ts'

const words = (list: string): string[] => list.trim().split(/\s*,\s*/)

/** Words in an agent type's name, or in "You are the …". Where a name has several, the first role here wins. */
export const ROLE_NOUNS: [HelperRole, string[]][] = [
  ['plan', words('plan, planner, planning, architect, roadmapper')],
  ['build', words('fixer, resolver')],
  ['verify', words('verifier, checker, reviewer, tester, evaluator, validator, auditor, critic, grader, judge, qa')],
  [
    'build',
    words(
      'builder, implementer, implementor, executor, coder, developer, generator, debugger, designer, simplifier, refactorer',
    ),
  ],
  ['explore', words('explorer, researcher, scout, mapper, investigator, locator')],
  ['verify', words('review, verify, check, audit')],
  ['build', words('build, implement, fix')],
  ['explore', words('explore, research')],
]

/** Types from known loops whose names do not tell their role. */
export const KNOWN_TYPES: ReadonlyMap<string, HelperRole> = new Map([
  ['tdd-guide', 'build'],
  ['pr-test-analyzer', 'verify'],
  ['silent-failure-hunter', 'verify'],
  ['type-design-analyzer', 'verify'],
  ['comment-analyzer', 'verify'],
])

/** Claude Code's own types, which have no definition file. */
export const BUILT_IN_TYPES: ReadonlyMap<string, HelperRole | null> = new Map([
  ['Explore', 'explore'],
  ['Plan', 'plan'],
  ...words(
    'general-purpose, claude, fork, workflow-subagent, statusline-setup, output-style-setup, claude-code-guide, Bash',
  ).map((type) => [type, null] as const),
])

export const ROLE_VERBS: [HelperRole, string[]][] = [
  [
    'build',
    words(`build, rebuild, implement, fix, add, create, write, rewrite, refactor, update, apply, address, handle,
    migrate, port, remove, rename, wire, patch, repair, resolve, convert, extend, integrate, replace, rework, revert,
    simplify, execute, scaffold, upgrade, correct, delete, extract, optimize, optimise, improve, finish, make`),
  ],
  [
    'verify',
    words('verify, check, recheck, review, validate, audit, test, retest, evaluate, grade, critique, qa, verification'),
  ],
  ['plan', words('plan, design, architect, outline')],
  [
    'explore',
    words(
      'explore, find, search, research, investigate, locate, map, survey, look, read, study, trace, understand, scan',
    ),
  ],
]

/** "Check how X works" looks something up; it does not judge finished work. */
export const LOOKUP_OPENINGS = words('how, what, where, which, who, why, when, if, whether, for, out, on')
/** In "plan-executor" the plan is only what is carried out. */
export const PLAN_FOLLOWERS = words('executor, implementer, implementor')
export const NOT_CODE = words('pr, pull, commit, list, summary, verification, me')
export const PLAN_NOUNS = words('plan, plans, roadmap')
export const REVIEW_NOUNS = words('review, audit, verification, qa')

/** "Task 2", "Phase 3": these name a stage. */
export const STAGE_LABELS = words('task, phase, stage, step, milestone, story, ticket, issue, part, slice, feature')

/** "Round 2", "again": these say which try it is, not what it is about. */
export const ROUND_LABELS = words('round, attempt, iteration, pass, try, take, cycle')
export const FILLER_WORDS =
  words(`again, final, fresh, re, the, a, an, of, for, after, with, and, to, in, on, once, more,
  first, second, third, last, latest, new, fix, fixes, fixed, change, changes, work, build, implementation, code,
  findings, independent, independently, it, result, results`)

/** Builds that answer a check, as opposed to starting something new. */
export const REPAIR_VERBS = words(
  'fix, rebuild, address, apply, handle, patch, repair, resolve, rework, revert, correct',
)

/** Labels of a report's overall verdict, strongest first. */
export const VERDICT_LABELS = {
  final: words(
    'final verdict, overall verdict, overall result, overall status, overall assessment, final result, overall',
  ),
  verdict: words(
    'verdict, my verdict, review verdict, verification verdict, verification result, ready to merge, ready to ship, fix round',
  ),
  /** One report gives several of these, and all must pass. */
  part: words('task quality, code quality, spec compliance'),
  /** Also used for single cases. */
  loose: words('status, result, outcome, recommendation, decision, assessment, conclusion'),
}

export const VERDICT_WORDS = {
  /** Tried first, since several contain a word from the other lists. */
  unclear:
    words(`accept with reservations, pass or fail, pass/fail, pass / fail, incomplete, inconclusive, needs more evidence,
    human needed, comment, warning, skipped, partial, partial pass, conditional pass, unclear, unsure, blocked`),
  fail: words(`fail, failed, fails, failing, failure, reject, rejected, revise, block, not ready, not ready for pr, not approved, not addressed,
    needs fixes, needs work, needs changes, needs revision, request changes, requesting changes, changes requested,
    changes required, issues found, gaps found, verification failed, with fixes, no go, does not pass, did not pass,
    not spec compliant, findings remain open`),
  pass: words(`pass, passed, passes, passing, approve, approved, accept, accepted, ready, ready for pr, ready to merge, clean, lgtm, ship it,
    verification passed, spec compliant, no issues found, all findings addressed`),
}

/** Verdict words that count with no label, when they stand alone on a line. */
export const BARE_VERDICTS = words(`pass, passed, fail, failed, approve, approved, rejected, lgtm, request changes,
  changes requested, verification passed, verification failed, not ready`)

/** Text that only the effort loop, or Effortscope's kit, puts in a session. */
export const LOOP_MARKERS = ['EFFORT-LOOP CHECK:', 'builder in an effort loop', 'verifier in an effort loop']
export const LOOP_TYPES = words('effort-builder, effort-verifier, loop-builder, loop-checker')
export const HOLDOUT_FILE = 'memory/holdout.md'
