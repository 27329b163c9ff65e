import type { Report } from '../../facts.ts'
import { clip } from '../values.ts'
import { readClaim } from './claim.ts'
import { countFailures } from './failure-count.ts'
import { proseLines, splitLabel, type ProseLine } from './prose.ts'
import { readJsonVerdict, readProseVerdict } from './verdict.ts'

/** Every verdict and claim has one of these, so most replies need no closer reading. */
const WORTH_READING =
  /pass|fail|verdict|effort|approv|reject|ready|status|lgtm|issues(.found|")|changes|overall|quality|complian|result|outcome|decision|recommend|assessment|conclusion|fix round|ran |running /i

const valueOf = (lines: ProseLine[], label: RegExp): string | undefined =>
  lines.map(({ text }) => splitLabel(text)).find((line) => line.value && label.test(line.label))?.value

/** Null when the reply holds nothing that is kept. */
export function readReport(reply: string): Report | null {
  if (!WORTH_READING.test(reply)) return null
  const lines = proseLines(reply)
  const report: Report = {}

  const verdict = readJsonVerdict(reply) ?? readProseVerdict(lines)
  if (verdict) {
    if (verdict.reading !== 'unclear') report.verdict = verdict.reading
    report.verdictWords = clip(verdict.words)
    const [rootCause, failures] = [valueOf(lines, /^root cause( \d+)?$/), countFailures(lines)]
    if (rootCause) report.rootCause = clip(rootCause)
    // A count that belies the verdict was taken from something other than this round's failures.
    const beliesVerdict = verdict.reading === (failures ? 'pass' : 'fail')
    if (failures !== null && !beliesVerdict) report.failures = failures
  }

  const claim = readClaim(lines)
  if (claim) {
    if (claim.level) report.claimed = claim.level
    report.claimWords = clip(claim.words)
  }

  // The loop kit's closing lines, which name the stage just above the effort.
  const closing = lines.slice(-6)
  const stage = valueOf(closing, /^effort$/) && valueOf(closing, /^stage$/)
  if (stage) report.stage = clip(stage)
  return Object.keys(report).length > 0 ? report : null
}
