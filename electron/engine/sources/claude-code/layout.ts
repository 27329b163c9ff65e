/** What a log's path says of it. Its lines have the last word on the session. */
export interface LogPlace {
  sessionId: string
  /** Empty for a session's own transcript. */
  agentId: string
  runId?: string
}

export function logKindOf(name: string): 'transcript' | 'meta' | null {
  const lower = name.toLowerCase()
  if (lower.endsWith('.jsonl')) return lower === 'journal.jsonl' ? null : 'transcript'
  return lower.endsWith('.meta.json') && lower.startsWith('agent-') ? 'meta' : null
}

export function placeOf(path: string): LogPlace {
  const parts = path.split(/[\\/]/)
  const stem = (parts.at(-1) ?? '').replace(/\.(jsonl|meta\.json)$/i, '')
  if (!/^agent-/i.test(stem)) return { sessionId: stem, agentId: '' }
  const folder = parts.findLastIndex((part) => part.toLowerCase() === 'subagents')
  return {
    sessionId: (folder > 0 && parts[folder - 1]) || stem,
    agentId: stem.slice('agent-'.length),
    runId: parts.at(-3)?.toLowerCase() === 'workflows' ? parts.at(-2) : undefined,
  }
}
