import { noCarry } from '../../electron/engine/sources/claude-code/carry.ts'
import { readLine } from '../../electron/engine/sources/claude-code/lines.ts'
import {
  costStateOf,
  effortCommandOf,
  limitHitOf,
  readMeta,
} from '../../electron/engine/sources/claude-code/notices.ts'
import { didShip, holdoutReadBy, shipActionOf } from '../../electron/engine/sources/claude-code/shell.ts'
import { workflowOf } from '../../electron/engine/sources/claude-code/tools.ts'
import { Transcript } from '../../electron/engine/sources/claude-code/transcript.ts'
import { readDefinition } from '../../electron/engine/sources/config/definition.ts'
import { readSettings } from '../../electron/engine/sources/config/settings.ts'
import { isSpoolLine, sampleOf } from '../../electron/engine/sources/status-line/spool.ts'
import { readTasks } from '../../electron/engine/sources/tasks/screen.ts'
import { readReport } from '../../electron/engine/sources/text/report.ts'
import { cueFromBrief, cueFromType, cueFromVerb } from '../../electron/engine/sources/text/role-cue.ts'
import { assignmentOf, readRun } from '../../electron/engine/sources/worca/run.ts'
import { UserError } from '../../shared/errors.ts'

const PLACE = { sessionId: 's', agentId: 'a' }
const AGENT = { kind: 'agent', scope: 'user', fallbackName: 'a' }

export function readLines(texts, place = PLACE) {
  const transcript = new Transcript(place, noCarry())
  for (const text of texts) {
    const bytes = Buffer.from(`${text}\n`)
    readLine(transcript, bytes, 0, bytes.length - 1)
  }
  return transcript.threads
}

export const TEXT_PARSERS = {
  'log line': (text) => readLines(text.split('\n', 1000)),
  'effort command': (text) => effortCommandOf(`<local-command-stdout>${text}`),
  'shipping command': (text) => shipActionOf(`echo push; ${text}`),
  'holdout command': (text) => holdoutReadBy(`cat holdout ${text}`),
  'push output': didShip,
  workflow: workflowOf,
  'agent file': (text) => readDefinition(text, AGENT),
  frontmatter: (text) => readDefinition(`---\nname: a\n${text}\n---\n`, AGENT),
  settings: (text) => readSettings(text, 'user'),
  'settings value': (text) => readSettings(`{"effortLevel":"low","other":${text}}`, 'user'),
  'tasks screen': (text) => readTasks(`Background agents\n${text}`),
  report: readReport,
  brief: cueFromBrief,
  'agent type': cueFromType,
  description: cueFromVerb,
  'worca event': (text) => assignmentOf(`${text}pipeline.bead.assigned`),
}

export const OBJECT_PARSERS = {
  'log line': (json) => readLines([JSON.stringify(json)]),
  'cost state': costStateOf,
  'limit hit': limitHitOf,
  meta: (json) => readMeta(json, PLACE),
  settings: (json) => readSettings(JSON.stringify(json), 'user'),
  'status line': (json) => sampleOf(json, 'high', 0),
  spool: isSpoolLine,
  'worca run': (json) => readRun(json, '/code', []),
}

/** A message for the user is an answer. Anything else that is thrown is a fault. */
export function crashOf(parse, input) {
  try {
    parse(input)
    return null
  } catch (error) {
    return error instanceof UserError ? null : String(error)
  }
}
