import { join } from 'node:path'
import builder from '../../../resources/loop-kit/loop-builder.md?raw'
import checker from '../../../resources/loop-kit/loop-checker.md?raw'
import skill from '../../../resources/loop-kit/SKILL.md?raw'
import type { Input } from '../../../shared/contract/calls.ts'
import type { WritePreview } from '../../../shared/contract/setup.ts'
import { UserError } from '../../../shared/errors.ts'
import { isFolder } from '../ingest/small-files.ts'
import type { Workspace } from '../workspace.ts'
import { userFolder } from './claude-folders.ts'
import { previewOrWrite, readExactly, type FileEdit } from './edits.ts'

/** Agents inside a skill's folder never load, so they go beside it. */
const KIT = [
  { place: ['skills', 'build-and-verify', 'SKILL.md'], text: skill, what: 'the skill /build-and-verify' },
  { place: ['agents', 'loop-builder.md'], text: builder, what: 'the builder, on low' },
  { place: ['agents', 'loop-checker.md'], text: checker, what: 'the checker, on high' },
]

/** Into a project, or with none into the user's Claude folder. */
export function installKit(workspace: Workspace, { project, overwrite, token }: Input<'installKit'>): WritePreview {
  const root = project && workspace.folderOf(project)
  if (root && !isFolder(root)) throw new UserError(`There is no folder at ${root}.`)
  const folder = root ? join(root, '.claude') : userFolder(workspace)
  const edits = KIT.map(({ place, text, what }): FileEdit => {
    const path = join(folder, ...place)
    const before = readExactly(path)
    return {
      path,
      before,
      after: text,
      changes: [{ key: 'file', from: before === null ? null : 'your version', to: what }],
    }
  })
  const kept = overwrite ? [] : edits.filter(({ before, after }) => before !== null && before !== after)
  const notes = [
    ...kept.map(({ path }) => `${path} exists and differs from the kit's, so it is kept.`),
    'Start a new Claude Code session, then type /build-and-verify or say "build on low, verify on high".',
  ]
  return previewOrWrite(
    workspace,
    edits.filter((edit) => !kept.includes(edit)),
    notes,
    token,
  )
}
