import { hash } from 'node:crypto'
import { lstatSync, mkdirSync, readlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import type { WritePreview } from '../../../shared/contract/setup.ts'
import { UserError } from '../../../shared/errors.ts'
import { readSmallFile, statOrNull } from '../ingest/small-files.ts'
import { backupsDir, timeStamp } from '../store/backups.ts'
import type { Workspace } from '../workspace.ts'

export interface FileEdit {
  path: string
  /** Null for a new file. */
  before: string | null
  after: string
  changes: WritePreview['files'][number]['changes']
}

/** With any byte-order mark, so that writing it back changes nothing else. */
export function readExactly(path: string): string | null {
  const bytes = readSmallFile(path)
  const text = bytes?.toString() ?? null
  if (bytes && !bytes.equals(Buffer.from(text!)))
    throw new UserError(`${path} is not UTF-8 text, so it was left alone. Save it as UTF-8 and try again.`)
  return text
}

/** Atomic, with the file's mode, and through a symlink even where its target is yet to be made. */
export function replaceFile(path: string, content: string | Buffer): void {
  const isDangling = !statOrNull(path) && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
  try {
    writeFileAtomic.sync(isDangling ? resolve(dirname(path), readlinkSync(path)) : path, content)
  } catch (error) {
    // The error names the temporary file, which means nothing to the user.
    throw Object.assign(error as Error, { path })
  }
}

/** Without a token, only says what would change. With the preview's token, writes if the files are still as they were. */
export function previewOrWrite(
  { options }: Workspace,
  all: FileEdit[],
  notes: string[],
  token: string | undefined,
): WritePreview {
  const edits = all.filter(({ before, after }) => before !== after)
  const preview = {
    files: edits.map(({ path, before, changes }) => ({ path, isNew: before === null, changes })),
    notes,
    token: hash('sha256', JSON.stringify(edits)),
    written: token !== undefined,
  }
  if (token === undefined) return preview
  if (token !== preview.token) {
    throw new UserError(
      `${edits[0]?.path ?? 'The file'} changed after the preview, so nothing was written. Look at the preview again.`,
    )
  }
  const backups = join(backupsDir(options.dataDir), 'files')
  for (const [index, { path, before, after }] of edits.entries()) {
    if (before !== null) {
      mkdirSync(backups, { recursive: true, mode: 0o700 })
      writeFileSync(join(backups, `${timeStamp()}-${index}-${basename(path)}`), before, { mode: 0o600 })
    }
    mkdirSync(dirname(path), { recursive: true })
    replaceFile(path, after)
  }
  return preview
}
