import type { Results } from '../../../shared/contract/calls.ts'
import type { ReportFormat } from '../../../shared/contract/choices.ts'
import { toSafeJson } from '../../../shared/plain-text.ts'
import { calendarSpan } from '../../../shared/time.ts'
import type { Scope } from '../analysis/scope.ts'
import { toCsv } from './csv.ts'
import { toHtml } from './html.ts'
import { toMarkdown } from './markdown.ts'
import { buildReport, type RoundReport } from './model.ts'

const WRITERS: Record<ReportFormat, (report: RoundReport) => string> = {
  md: toMarkdown,
  html: toHtml,
  csv: toCsv,
  json: (report) => `${toSafeJson(report, 2)}\n`,
}

export function writeReport(scope: Scope, format: ReportFormat, redact: boolean): Results['report'] {
  const report = buildReport(scope, redact)
  const day = calendarSpan(Date.parse(report.lastRoundAt ?? report.createdAt), 'day', scope.query.timezone).key
  return { text: WRITERS[format](report), fileName: `round-report-${day}.${format}` }
}
