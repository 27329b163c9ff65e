import { randomBytes, randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const hex = (length) => randomBytes(length).toString('hex').slice(0, length)

/** Appends lines to one transcript, as Claude Code writes them. */
class Thread {
  constructor(session, path, agentId, defaults) {
    Object.assign(this, { session, path, agentId, defaults })
    mkdirSync(dirname(path), { recursive: true })
  }

  line(fields) {
    const { session, agentId } = this
    const { id: sessionId, cwd, version, entrypoint } = session
    const timestamp = new Date(session.tick()).toISOString()
    appendFileSync(
      this.path,
      `${JSON.stringify({ isSidechain: Boolean(agentId), agentId, timestamp, entrypoint, cwd, sessionId, version, ...fields })}\n`,
    )
  }

  say(content, fields = {}) {
    this.line({ type: 'user', message: { role: 'user', content }, ...fields })
  }

  /** One request. By default it costs $0.0240 on Opus 5.6: 1,000 tokens in and 1,000 out. */
  reply(content = 'Done.', { usage = {}, id = `msg_${hex(24)}`, ...fields } = {}) {
    const { model, ...rest } = { ...this.defaults, ...fields }
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content
    const stop = blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn'
    this.line({
      message: {
        model,
        id,
        content: blocks,
        stop_reason: stop,
        usage: { input_tokens: 1000, output_tokens: 1000, ...usage },
      },
      type: 'assistant',
      ...rest,
    })
    return id
  }

  /** A tool call, and its result unless that is null. Returns the call's id. */
  tool(name, input, result = 'ok', isError = false) {
    const id = `toolu_${hex(24)}`
    this.reply([{ type: 'tool_use', id, name, input }])
    if (result !== null) this.say([{ type: 'tool_result', tool_use_id: id, content: result, is_error: isError }])
    return id
  }
}

/** A session in a scratch home. With `at`, its clock starts there and moves a second a line; without, it is the real one. */
export class Session extends Thread {
  constructor(
    scratch,
    {
      at = undefined,
      cwd = scratch.project,
      version = '2.1.358',
      entrypoint = 'cli',
      model = 'claude-opus-5-6',
      effort = 'medium',
      id = randomUUID(),
    } = {},
  ) {
    const folder = join(scratch.claudeDir, 'projects', cwd.replace(/[^a-z0-9]/gi, '-').slice(-60))
    super(null, join(folder, `${id}.jsonl`), undefined, { model, effort })
    Object.assign(this, {
      session: this,
      id,
      cwd,
      version,
      entrypoint,
      folder,
      at: at === undefined ? undefined : +new Date(at),
      last: 0,
    })
    this.say('Get on with it.')
  }

  tick() {
    return this.at === undefined ? (this.last = Math.max(Date.now(), this.last + 1)) : (this.at += 1000)
  }

  /** Launches a helper and returns its thread. With a `report` it also finishes, in one request. */
  helper({
    type = 'general-purpose',
    description = 'Do a job',
    prompt = 'Here is the job.',
    callEffort = undefined,
    ran = callEffort ?? this.defaults.effort,
    model = this.defaults.model,
    report = undefined,
    usage = {},
  } = {}) {
    const toolUseId = this.tool('Agent', { description, prompt, subagent_type: type, effort: callEffort }, null)
    const agentId = `a${hex(16)}`
    const stem = join(this.folder, this.id, 'subagents', `agent-${agentId}`)
    const helper = new Thread(this, `${stem}.jsonl`, agentId, { model, effort: ran ?? undefined })
    writeFileSync(`${stem}.meta.json`, JSON.stringify({ agentType: type, description, toolUseId }))
    helper.say(prompt)
    if (report !== undefined) helper.reply(report, { usage })
    return helper
  }
}

export const agentFile = (name, ...keys) =>
  ['---', `name: ${name}`, 'description: Does a job', ...keys, '---', 'Do the job.', ''].join('\n')
