import { crc32 } from 'node:zlib'
import { ensure } from '../../../../shared/collections.ts'
import { asLevel } from '../../../../shared/effort.ts'
import {
  emptyThread,
  mergeRequest,
  SEEN,
  type EventData,
  type EventKind,
  type RequestFact,
  type ThreadEvent,
  type ThreadFacts,
} from '../../facts.ts'
import { isText, mayMatch, timeOf } from '../skim/lazy-text.ts'
import { readReport } from '../text/report.ts'
import { cueFromBrief } from '../text/role-cue.ts'
import { LOOP_MARKERS } from '../text/vocabulary.ts'
import { asList, asName, asObject, asPath, asText, type Loose } from '../values.ts'
import { remember, type Carry, type OpenCall } from './carry.ts'
import type { LogPlace } from './layout.ts'
import { costStateOf, effortCommandOf, limitHitOf, notifiedHelper } from './notices.ts'
import { advisorRequests, hasAdvice, hasCounts, requestFromLine } from './request.ts'
import { didShip, holdoutReadBy, shipActionOf, TELLING_WORDS } from './shell.ts'
import { callOf, EDIT_TOOLS, failureOf, resultOf, textOf, workflowOf } from './tools.ts'

const READ_TYPES: ReadonlySet<unknown> = new Set([
  'assistant',
  'user',
  'progress',
  'system',
  'api-request',
  'queue-operation',
  'cost-state',
  'ai-title',
  'continued-in',
  'agent-setting',
])

const LAUNCH_TOOLS: ReadonlySet<unknown> = new Set(['Agent', 'Task', 'Workflow'])

const firstBlock = (line: Loose): Loose => asObject(asList(asObject(line.message).content)[0])
const isToolResult = (line: Loose): boolean => firstBlock(line).type === 'tool_result'
const briefHashOf = (brief: string): string => `${brief.length} ${crc32(brief)}`
const NOTICE = /^<(task-notification|local-command-)/
const LOOP_CHECK = new RegExp(LOOP_MARKERS[0]!)

/** Turns the lines of one log file into facts. `whole` gives keys that the skimmed line leaves out. */
export class Transcript {
  readonly carry: Carry
  private readonly place: LogPlace
  private readonly threadsByKey = new Map<string, ThreadFacts>()
  private latest: ThreadFacts | undefined

  constructor(place: LogPlace, carry: Carry) {
    this.place = place
    this.carry = carry
  }

  get threads(): ThreadFacts[] {
    return [...this.threadsByKey.values()]
  }

  /** Whether a line, even a partly read one, is sure to yield nothing. Most bytes of a log are in such lines. */
  readonly canSkip = (line: Loose): boolean => {
    if (line.type === undefined || this.carry.chains.length > 0) return false
    if (line.type === 'assistant') return false
    if (line.type === 'user') return this.carry.openCalls.length === 0 && isToolResult(line)
    if (line.type !== 'progress') return !READ_TYPES.has(line.type)
    const { type, message } = asObject(line.data)
    return type !== undefined && type !== 'agent_progress'
      ? true
      : asObject(message).type === 'user' && this.canSkip(asObject(message))
  }

  /** False for a line that should hold a request and lacks its id or time. */
  read(line: Loose, whole: () => Loose): boolean {
    if (this.canSkip(line)) return true
    if (line.type === 'progress') return this.readProgress(line, whole)
    const agentId = this.agentOf(line, whole)
    if (!READ_TYPES.has(line.type) || agentId === null) return true
    const thread = this.thread(asName(line.sessionId) ?? this.place.sessionId, agentId)
    if (line.type === 'assistant' || line.type === 'user') return this.readTurn(thread, line, line, whole)
    this.readBookkeeping(thread, line, whole)
    return true
  }

  private thread(sessionId: string, agentId: string): ThreadFacts {
    if (this.latest?.sessionId === sessionId && this.latest.agentId === agentId) return this.latest
    return (this.latest = ensure(this.threadsByKey, `${sessionId}\n${agentId}`, () => emptyThread(sessionId, agentId)))
  }

  private add<K extends EventKind>(thread: ThreadFacts, kind: K, key: string, at: number, data: EventData[K]): void {
    thread.events.push({ kind, key, at, data } as ThreadEvent)
  }

  private agentOf(line: Loose, whole: () => Loose): string | null {
    const agentId = asName(line.agentId) ?? this.place.agentId
    if (agentId || line.isSidechain !== true) return agentId
    const [uuid, parent] = [asName(whole().uuid), whole().parentUuid]
    const chain = this.carry.chains.find(([tip]) => tip === parent)
    if (chain) {
      chain[0] = uuid ?? chain[0]
      return chain[1]
    }
    const isTurn = line.type === 'assistant' || (line.type === 'user' && !isToolResult(line))
    if (!isTurn) return null
    const started = uuid ?? 'sidechain'
    remember(this.carry.chains, [started, started])
    return started
  }

  /** Some releases log a helper's turns only inside its parent's `progress` lines. */
  private readProgress(line: Loose, whole: () => Loose): boolean {
    const data = asObject(line.data)
    const [agentId, turn] = [asName(data.agentId), asObject(data.message)]
    if (data.type !== 'agent_progress' || !agentId || this.canSkip(turn)) return true
    if (turn.type !== 'assistant' && turn.type !== 'user') return true
    const thread = this.thread(asName(line.sessionId) ?? this.place.sessionId, agentId)
    const callId = asName(line.parentToolUseID)
    if (callId && turn.type === 'user' && !isToolResult(turn)) this.add(thread, 'meta', callId, 0, { callId })
    return this.readTurn(thread, line, turn, () => asObject(asObject(whole().data).message))
  }

  private readTurn(thread: ThreadFacts, envelope: Loose, turn: Loose, whole: () => Loose): boolean {
    const at = timeOf(turn.timestamp ?? envelope.timestamp)
    if (at === null) return turn.type !== 'assistant'
    if (turn.type === 'user' && isToolResult(turn)) {
      this.readResults(thread, turn, at, whole)
      return true
    }
    this.carry.lastAt = Math.max(this.carry.lastAt, at)
    if (!thread.start || at < thread.start.at) {
      thread.start = {
        at,
        cwd: asPath(envelope.cwd),
        version: asName(envelope.version),
        entrypoint: asName(envelope.entrypoint),
      }
    }
    if (turn.type === 'assistant') return this.readReply(thread, turn, at, whole)
    this.readPrompt(thread, turn, at, whole)
    return true
  }

  private readReply(thread: ThreadFacts, line: Loose, at: number, whole: () => Loose): boolean {
    const message = asObject(line.message)
    if (message.model === '<synthetic>') {
      const hit = limitHitOf(whole())
      if (hit) this.add(thread, 'limit-hit', String(at), at, hit)
      if (thread.agentId) this.add(thread, 'ended', thread.agentId, at, {})
      return true
    }
    const latestId = thread.requests.at(-1)?.id
    const id = latestId !== undefined && isText(message.id, latestId) ? latestId : asName(message.id)
    if (!id || !hasCounts(message.usage)) return false

    const { carry } = this
    // Results come before the next request, so a call that is still open was abandoned.
    if (carry.openCalls.length > 0)
      carry.openCalls = carry.openCalls.filter((call) => call.agentId !== thread.agentId || call.request === id)
    if (carry.chains.length > 0 && !thread.agentId && carry.openCalls.length === 0) carry.chains = []

    const request = requestFromLine(line, message, id, at)
    // Words on the way to a tool call are no report.
    const isAside = thread.agentId !== '' && message.stop_reason === 'tool_use'
    for (const item of asList(message.content)) {
      const block = asObject(item)
      if (block.type === 'text' && !isAside) this.readText(thread, block.text, request)
      else if (block.type === 'tool_use') this.readToolCall(thread, block, request)
    }
    if (hasAdvice(message))
      for (const advice of advisorRequests(asObject(whole().message), id, at)) thread.requests.push(advice)
    const previous = thread.requests.at(-1)
    if (previous?.id === id) mergeRequest(previous, request)
    else thread.requests.push(request)
    return true
  }

  private readText(thread: ThreadFacts, text: unknown, { id, at }: RequestFact): void {
    if (!thread.agentId) {
      if (mayMatch(text, LOOP_CHECK) && LOOP_CHECK.test(asText(text) ?? '')) this.add(thread, 'loop-marker', '', at, {})
      return
    }
    const report = readReport(asText(text) ?? '')
    if (report) this.add(thread, 'report', id, at, { ...report, request: id })
  }

  private readToolCall(thread: ThreadFacts, block: Loose, request: RequestFact): void {
    request.seen |= EDIT_TOOLS.has(block.name) ? SEEN.toolCall | SEEN.edit : SEEN.toolCall
    const { agentId } = thread
    const { name } = block
    const input = asObject(block.input)
    const isRead = name === 'Read' || (name === 'Grep' && input.output_mode === 'content')
    const mayMatter =
      name === 'Bash' ? mayMatch(input.command, TELLING_WORDS) : isRead ? agentId !== '' : LAUNCH_TOOLS.has(name)
    const id = mayMatter && asName(block.id)
    if (!id) return
    let waiting: Pick<OpenCall, 'path' | 'action' | 'briefHash'> | undefined

    if (name === 'Bash') {
      const command = asText(input.command) ?? ''
      const [action, path] = [shipActionOf(command), agentId && holdoutReadBy(command)]
      waiting = action ? { action } : path ? { path } : undefined
    } else if (isRead) {
      const path = asPath(input.file_path ?? input.path)
      if (path) waiting = { path }
    } else if (name !== 'Workflow') {
      this.add(thread, 'call', id, request.at, callOf(input, request.id))
      waiting = { briefHash: briefHashOf(asText(input.prompt) ?? '') }
    } else {
      const script = asText(input.script)
      if (script) this.add(thread, 'workflow', id, request.at, workflowOf(script))
      waiting = {}
    }
    if (waiting) remember(this.carry.openCalls, { id, agentId, request: request.id, ...waiting })
  }

  private readResults(thread: ThreadFacts, line: Loose, at: number, whole: () => Loose): void {
    const { openCalls } = this.carry
    const blocks = asList(asObject(line.message).content)
    for (let index = 0; index < blocks.length; index += 1) {
      const block = asObject(blocks[index])
      const position = openCalls.findIndex((call) => isText(block.tool_use_id, call.id))
      if (position < 0) continue
      const { id, path, action } = openCalls.splice(position, 1)[0]!
      const hasFailed = block.is_error === true
      const output = (): string => textOf(asObject(asList(asObject(whole().message).content)[index]).content)
      if (!path && !action)
        this.add(thread, 'result', id, at, hasFailed ? failureOf(output()) : resultOf(line.toolUseResult))
      else if (hasFailed) continue
      else if (path) this.add(thread, 'read', id, at, { path })
      else if (action && didShip(output())) this.add(thread, 'ship', id, at, { action })
    }
  }

  private readPrompt(thread: ThreadFacts, line: Loose, at: number, whole: () => Loose): void {
    const { content } = asObject(line.message)
    const text = thread.agentId || mayMatch(content, NOTICE) ? textOf(content) : ''
    if (this.readNotice(thread, text, at)) return
    if (!thread.agentId) {
      if (asText(line.entrypoint)?.startsWith('sdk') && !line.isMeta) this.add(thread, 'run-start', String(at), at, {})
      return
    }
    if (text.startsWith('[Request interrupted')) return this.add(thread, 'ended', thread.agentId, at, {})
    if (line.isCompactSummary || (line.isMeta && asObject(whole().origin).kind !== 'coordinator')) return

    thread.openedAt = Math.min(thread.openedAt ?? at, at)
    this.add(thread, 'prompt', String(at), at, { cue: cueFromBrief(text) })
    if (LOOP_MARKERS.some((marker) => text.includes(marker))) this.add(thread, 'loop-marker', '', at, {})
    if (this.carry.chains.length === 0) return
    const briefHash = briefHashOf(text)
    const call = this.carry.openCalls.find((open) => open.briefHash === briefHash)
    if (call) {
      delete call.briefHash
      this.add(thread, 'meta', call.id, 0, { callId: call.id })
    }
  }

  /** Text that Claude Code wrote, not a person: a command's output or a task notification. */
  private readNotice(thread: ThreadFacts, text: string, at: number): boolean {
    if (!NOTICE.test(text)) return false
    const [command, helper] = [effortCommandOf(text), notifiedHelper(text)]
    if (command) this.add(thread, 'effort-command', String(at), at, command)
    if (helper) this.add(thread, 'ended', helper, at, {})
    return true
  }

  private readBookkeeping(thread: ThreadFacts, line: Loose, whole: () => Loose): void {
    const at = timeOf(line.timestamp)
    const { lastAt } = this.carry
    const addNamed = (value: unknown, add: (name: string) => void): void => {
      const name = asName(value)
      if (name) add(name)
    }
    if (at !== null && (line.type === 'api-request' || line.type === 'queue-operation')) {
      thread.openedAt = Math.min(thread.openedAt ?? at, at)
    }
    switch (line.type) {
      case 'api-request': {
        if (at === null || !thread.agentId || !asText(line.querySource)?.startsWith('agent')) return
        const { model, output_config: config } = asObject(line.params)
        return this.add(thread, 'attempt', '', at, { model: asName(model), effort: asLevel(asObject(config).effort) })
      }
      case 'system':
      case 'queue-operation':
        if (at !== null && mayMatch(line.content, NOTICE)) this.readNotice(thread, asText(line.content) ?? '', at)
        return
      case 'cost-state':
        return this.add(thread, 'cost-state', String(lastAt), lastAt, costStateOf(whole()))
      case 'ai-title':
        return addNamed(whole().aiTitle, (text) => this.add(thread, 'title', '', lastAt, { text }))
      case 'agent-setting':
        return addNamed(whole().agentSetting, (name) => this.add(thread, 'main-agent', '', lastAt, { name }))
      case 'continued-in':
        return addNamed(whole().continuedInSessionId, (next) =>
          this.add(thread, 'continued-in', next, at ?? lastAt, {}),
        )
    }
  }
}
