import { join } from 'node:path'
import { quote, split } from 'shlex'
import type { Input } from '../../../shared/contract/calls.ts'
import type { PlanView } from '../../../shared/contract/plan.ts'
import type { WritePreview } from '../../../shared/contract/setup.ts'
import { readJson } from '../ingest/small-files.ts'
import { asObject, asText } from '../sources/values.ts'
import type { Workspace } from '../workspace.ts'
import { claudeFolders, userFolder } from './claude-folders.ts'
import { previewOrWrite } from './edits.ts'
import { JsonFile } from './json-file.ts'
import { findNode, installStatusLineScript, SCRIPT_NAME } from './status-line-script.ts'

/** Claude Code runs the command in a POSIX shell, on Windows too (Git Bash), where paths take forward slashes. */
export function statusLineCommand(
  node: string,
  dataDir: string,
  theirs: string | null,
  platform = process.platform,
): string {
  const folder = platform === 'win32' ? dataDir.replaceAll('\\', '/') : dataDir
  return [node, `${folder}/${SCRIPT_NAME}`, 'statusline', '--data-dir', folder, ...(theirs ? ['--then', theirs] : [])]
    .map((word) => quote(word))
    .join(' ')
}

const commandOf = (statusLine: unknown): string | null => asText(asObject(statusLine).command)

/** Null when the command is not, or no longer, exactly one that `connect` writes. */
function readOurs(statusLine: unknown): { theirs: string | null } | null {
  const command = commandOf(statusLine) ?? ''
  if (!command.includes(SCRIPT_NAME)) return null
  try {
    const [node = '', , , , folder = '', , theirs = null] = split(command)
    return statusLineCommand(node, folder, theirs) === command ? { theirs } : null
  } catch {
    return null
  }
}

const callsUs = (statusLine: unknown): boolean => /effortscope\S*['"]? statusline/.test(commandOf(statusLine) ?? '')

export const connections = (workspace: Workspace): PlanView['connections'] =>
  claudeFolders(workspace).map((folder) => ({
    folder,
    connected: callsUs(readJson(join(folder, 'settings.json')).statusLine),
  }))

const settingsOf = (workspace: Workspace, folder: string | undefined): JsonFile =>
  new JsonFile(join(userFolder(workspace, folder), 'settings.json'))

export function connect(workspace: Workspace, { folder, token }: Input<'connect'>): WritePreview {
  const settings = settingsOf(workspace, folder)
  const current = settings.get('statusLine')
  const ours = readOurs(current)
  if (!ours && callsUs(current))
    return previewOrWrite(workspace, [], ['Your status line already calls Effortscope.'], token)

  const theirs = ours ? ours.theirs : commandOf(current)
  const command = statusLineCommand(findNode(), workspace.options.dataDir, theirs)
  if (commandOf(current)) settings.set(['statusLine', 'command'], command)
  else settings.set(['statusLine'], { ...asObject(current), type: 'command', command })
  if (token) installStatusLineScript(workspace.options)
  const notes = [
    ...(settings.edits.length === 0
      ? ['Already connected.']
      : theirs
        ? ['Your own status line keeps running, and its output is what you will see.']
        : []),
    'Plan figures arrive with the next reply in an interactive session on a subscription.',
  ]
  return previewOrWrite(workspace, settings.edits, notes, token)
}

export function disconnect(workspace: Workspace, { folder, token }: Input<'disconnect'>): WritePreview {
  const settings = settingsOf(workspace, folder)
  const ours = readOurs(settings.get('statusLine'))
  if (ours?.theirs) settings.set(['statusLine', 'command'], ours.theirs)
  else if (ours) settings.set(['statusLine'], undefined)
  return previewOrWrite(
    workspace,
    settings.edits,
    ours ? [] : [`The status line in ${settings.path} is not one that Effortscope wrote, so it is left alone.`],
    token,
  )
}
