import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Level } from '../../../shared/effort.ts'
import { iso } from '../../../shared/time.ts'

export type Random = (low: number, high: number) => number

/** Whole numbers from `low` to `high`, the same for the same seed. */
export function seededRandom(seed: number): Random {
  let state = seed
  return (low, high) => low + ((state = (state * 48_271) % 2_147_483_647) % (high - low + 1))
}

export interface Thread {
  model: string
  effort: Level
  agentId?: string
  lines: object[]
  context: number
}

export interface Launch {
  type: string
  description: string
  model?: string
  ran: Level
  callEffort?: Level
  turns: number
  tool: 'Edit' | 'Read'
  /** Null leaves the helper running. */
  report: string | null
}

const OUTPUT_FACTOR: Record<Level, number> = { low: 1, medium: 1.7, high: 3, xhigh: 4.6, max: 7 }

/** Writes an invented session in the shape that Claude Code gives its logs. */
export class SessionLog {
  at: number
  readonly id: string
  readonly main: Thread
  private readonly cwd: string
  private readonly random: Random
  private readonly helpers: { thread: Thread; meta: object }[] = []

  constructor(cwd: string, title: string, at: number, random: Random) {
    this.cwd = cwd
    this.at = at
    this.random = random
    this.id = [8, 4, 4, 4, 12].map((length) => this.hex(length)).join('-')
    this.main = {
      model: 'claude-opus-5-6',
      effort: 'medium',
      lines: [{ type: 'ai-title', aiTitle: title, sessionId: this.id }],
      context: 0,
    }
    this.say(this.main, title)
  }

  say(thread: Thread, content: unknown): void {
    this.add(thread, { type: 'user', message: { role: 'user', content } })
  }

  /** Returns the id of the tool call. */
  useTool(thread: Thread, name: string, input: object): string {
    const id = `toolu_${this.hex(24)}`
    this.reply(thread, { type: 'tool_use', id, name, input })
    return id
  }

  answerTool(thread: Thread, id: string, content = 'ok'): void {
    this.say(thread, [{ type: 'tool_result', tool_use_id: id, content }])
  }

  work(thread: Thread, turns: number, tool: Launch['tool']): void {
    for (let turn = 0; turn < turns; turn += 1)
      this.answerTool(thread, this.useTool(thread, tool, { file_path: `${this.cwd}/src/index.ts` }))
  }

  launch({ type, description, model = this.main.model, ran, callEffort, turns, tool, report }: Launch): void {
    const toolUseId = this.useTool(this.main, 'Agent', {
      description,
      prompt: description,
      subagent_type: type,
      effort: callEffort,
    })
    const thread: Thread = { model, effort: ran, agentId: `a${this.hex(16)}`, lines: [], context: 0 }
    this.helpers.push({ thread, meta: { agentType: type, description, toolUseId, effort: callEffort } })
    this.say(thread, description)
    this.work(thread, turns, tool)
    if (report === null) return
    this.reply(thread, { type: 'text', text: report })
    this.answerTool(this.main, toolUseId)
  }

  save(claudeDir: string): void {
    const folder = join(claudeDir, 'projects', this.cwd.replace(/[^a-z0-9]/gi, '-'))
    const write = (path: string, { lines }: Thread): void =>
      writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
    mkdirSync(this.helpers.length > 0 ? join(folder, this.id, 'subagents') : folder, { recursive: true })
    write(join(folder, `${this.id}.jsonl`), this.main)
    for (const { thread, meta } of this.helpers) {
      const stem = join(folder, this.id, 'subagents', `agent-${thread.agentId}`)
      write(`${stem}.jsonl`, thread)
      writeFileSync(`${stem}.meta.json`, JSON.stringify(meta))
    }
  }

  private hex(length: number): string {
    return Array.from({ length }, () => (this.random(0, 4095) >> 8).toString(16)).join('')
  }

  private reply(thread: Thread, block: { type: string; [key: string]: unknown }): void {
    const { random } = this
    const written = thread.context ? random(900, 5200) : random(14_000, 19_000)
    const usage = {
      input_tokens: random(2, 12),
      cache_creation_input_tokens: written,
      cache_read_input_tokens: thread.context,
      output_tokens: Math.round(random(250, 900) * OUTPUT_FACTOR[thread.effort]),
      cache_creation: { ephemeral_1h_input_tokens: thread.agentId ? 0 : written },
    }
    thread.context += written
    this.at += random(6000, 26_000)
    const message = {
      model: thread.model,
      id: `msg_${this.hex(24)}`,
      content: [block],
      stop_reason: block.type === 'text' ? 'end_turn' : 'tool_use',
      usage,
    }
    this.add(thread, { message, type: 'assistant', effort: thread.effort })
  }

  private add({ lines, agentId }: Thread, line: object): void {
    this.at += 200
    lines.push({
      isSidechain: Boolean(agentId),
      agentId,
      ...line,
      timestamp: iso(this.at),
      entrypoint: 'cli',
      cwd: this.cwd,
      sessionId: this.id,
      version: '2.1.358',
    })
  }
}
