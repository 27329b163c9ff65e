import { expect, test } from 'vitest'
import { readReport } from '../../electron/engine/sources/text/report.ts'

function claimOf(text) {
  const { claimed, claimWords } = readReport(text) ?? {}
  return claimed ?? (claimWords ? 'vague' : 'none')
}

const CLAIMS = {
  high: [
    'Effort: high',
    '**Effort level:** High',
    '- Effort: `high`',
    '## Effort\nHigh',
    'Effort I believe I ran at: high',
    'I ran at high effort.',
    'I believe I ran at high.',
    'Reasoning effort = HIGH',
    'My effort level was set to high.',
    'Effort: high (from $CLAUDE_EFFORT)',
    '| Effort | high |',
    'PASS\r\nEffort: high\r\n',
    '_Effort: high_',
    'VERDICT: PASS. Effort: high.',
  ],
  low: ['Done.\n\nEffort: low', 'This check was run at low effort.'],
  medium: ['Effort: med', 'I was running at medium reasoning effort.'],
  xhigh: ['Effort: xhigh', 'Effort: extra high', 'Effort: x-high'],
  max: ['Effort: maximum'],
  vague: [
    'Effort: medium-high',
    'I believe I ran at medium-high',
    'Effort: not sure',
    'Effort: unsure',
    'Effort: unknown',
    'Effort: high?',
    'Effort: low to medium',
    "I can't tell what effort I ran at.",
    "I'm not sure I ran at high effort.",
  ],
  none: [
    'effort: 2 days',
    'Effort: low (about 2 hours)',
    'Estimated effort: high',
    'Effort to fix: low',
    '> Effort: high',
    '```yaml\neffort: high\n```',
    'The file says `effort: high`.',
    'It wrote "I ran at high effort".',
    '---\nname: checker\neffort: high\n---',
    'Impact: high\nEffort: low',
    '- Add a cache\n- Effort: low\n- Rewrite it\n- Effort: high',
    'If I ran at high effort, this would be slower.',
    'This is a best-effort fix.',
    'The builder ran at low effort.',
    'I ran with max_tokens set to 10.',
    'I ran with high-contrast mode on.',
    'I ran with low, then with no, memory limit.',
    'I ran at max. concurrency',
    'I ran it with --effort low.',
    'I ran with `--effort low`.',
    'Effort: low-hanging fruit',
    '## Option B: move to a queue\nPros: simple\nCons: one more service\nEffort: medium',
    '### Recommendation\nSplit the module in two.\n**Effort:** Medium',
    'I set these in the agent file:\neffort: high',
    'Running at high effort costs twice as much.',
  ],
}

test.each(Object.entries(CLAIMS).flatMap(([claim, texts]) => texts.map((text) => [text, claim])))(
  '%j claims %s',
  (text, claim) => {
    expect(claimOf(text)).toBe(claim)
  },
)
