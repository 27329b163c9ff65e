import { expect, test } from 'vitest'
import { cueFromBrief, cueFromType, cueFromVerb } from '../../electron/engine/sources/text/role-cue.ts'

const rows = (table) => Object.entries(table).flatMap(([role, texts]) => texts.map((text) => [text, role]))

test.each(
  rows({
    build: [
      'effort-builder',
      'gsd-executor',
      'gsd-code-fixer',
      'oh-my-claudecode:executor',
      'debugger',
      'designer',
      'gan-generator',
      'tdd-guide',
      'build-error-resolver',
      'pr-review-toolkit:code-simplifier',
      'implementer',
      'review-fixer',
      'backendDeveloper',
      'plan-executor',
      'plan-implementer',
    ],
    verify: [
      'effort-verifier',
      'gsd-verifier',
      'gsd-code-reviewer',
      'critic',
      'qa-tester',
      'gan-evaluator',
      'feature-dev:code-reviewer',
      'pr-test-analyzer',
      'silent-failure-hunter',
      'type-design-analyzer',
      'comment-analyzer',
      'build-checker',
    ],
    plan: ['gsd-planner', 'gsd-plan-checker', 'plan_reviewer', 'code-architect'],
    explore: ['code-explorer', 'gsd-phase-researcher'],
    none: ['reviewer-kit:notes', 'translator', 'checkout'],
  }),
)('the type %s: %s', (type, role) => expect(cueFromType(type)?.role ?? 'none').toBe(role))

test.each(
  rows({
    build: [
      'Implement Task 3: parser',
      'Fix review findings',
      'Phase 2: Add retries',
      '[Task 4] Build checker',
      'Re-implement the plan',
      'Round 2 - fix dates',
      'Build list view',
    ],
    verify: [
      'Review Task 3 (spec + quality)',
      'Re-review Task 3 fix round 2',
      'Review code changes',
      'Verify build',
      'Final code review',
      'Security audit',
      'Double-check the fix',
      'Review the code against the plan',
      'Review Task 2: add star rating',
    ],
    plan: ['Review the migration plan', 'Plan the rollout', 'Write implementation plan'],
    explore: ['Find callers', 'Research review tools'],
    other: ['Build verification', 'Build a list of all API endpoints'],
    none: [
      'Review page: add star rating',
      'Check how retries work',
      'Summarise review comments',
      'Dates',
      '',
      'Commit review fixes',
      'Document audit log',
    ],
  }),
)('the description "%s": %s', (text, role) => expect(cueFromVerb(text)?.role ?? 'none').toBe(role))

test.each([
  ['You are the verifier in an effort loop. Judge it.', 'verify'],
  ['You are a senior developer.', 'build'],
  ['Review these findings and fix them.', 'none'],
  ['Here is some context.', 'none'],
])('the brief "%s": %s', (text, role) => expect(cueFromBrief(text)?.role ?? 'none').toBe(role))
