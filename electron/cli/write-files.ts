import type { WritePreview } from '../../shared/contract/setup.ts'
import { plainText } from '../../shared/plain-text.ts'
import type { Invocation } from './invocation.ts'
import { confirm, warn } from './terminal.ts'

const describe = ({ files, notes }: WritePreview): string[] => [
  ...files.flatMap(({ path, isNew, changes }) => [
    `${isNew ? 'Create' : 'Change'} ${path}`,
    ...changes.flatMap(({ key, from, to }) => [
      ...(from === null ? [] : [`  - ${key}: ${from}`]),
      ...(to === null ? [] : [`  + ${key}: ${to}`]),
    ]),
  ]),
  ...notes,
]

/** Shows what would change in the user's files, and writes it once they agree. */
export async function writeAfterPreview(
  invocation: Invocation<{ yes?: boolean }>,
  write: (token?: string) => Promise<WritePreview>,
): Promise<void> {
  const preview = await write()
  const mustAsk = preview.files.length > 0 && !invocation.options.yes
  if (mustAsk) describe(preview).forEach(warn)
  const result = !mustAsk || (await confirm('Write these changes?')) ? await write(preview.token) : preview
  const outcome = result.written && result.files.length > 0 ? 'Written.' : 'Nothing was changed.'
  await invocation.show(result, () => [[...(mustAsk ? [] : describe(result)), outcome].map(plainText).join('\n')])
}
