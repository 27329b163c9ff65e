import { extname } from 'node:path'
import { Option } from 'commander'
import { REPORT_FORMATS, type ReportFormat } from '../../../shared/contract/choices.ts'
import { UserError } from '../../../shared/errors.ts'
import { choiceOption, type CommandSpec } from '../command.ts'
import { print } from '../terminal.ts'

export const exportReport: CommandSpec<{ format?: ReportFormat; out?: string; redact?: boolean }> = {
  name: 'export',
  summary: 'Write a round report',
  options: [
    choiceOption('--format <format>', "by default the file's ending, or else md", REPORT_FORMATS),
    new Option('--out <file>', 'write here, not to standard output'),
    new Option('--redact', 'keep only numbers, times, models, levels, roles, verdicts and statuses'),
  ],
  examples: ['export --since yesterday --until yesterday', 'export --format html --out report.html --redact'],
  async run(invocation) {
    const { out, json, redact = false, format: named } = invocation.options
    const ending = extname(out ?? '')
      .slice(1)
      .toLowerCase()
    if (ending === 'pdf') throw new UserError('Save a PDF from the dashboard, or export HTML and print it.')
    const format = named ?? REPORT_FORMATS.find((one) => one === ending) ?? (json ? 'json' : 'md')
    const { text } = await invocation.call('report', { query: invocation.query, format, redact })
    if (!out || out === '-')
      return json && format !== 'json' ? invocation.show({ format, text }, () => []) : void (await print(text))
    const { replaceFile } = await import('../../engine/user-files/edits.ts')
    const { file } = await invocation.call('reportFile', { file: out })
    replaceFile(file, text)
    return invocation.show({ format, file }, ({ lines }) => [lines(`Wrote ${file}`)])
  },
}
