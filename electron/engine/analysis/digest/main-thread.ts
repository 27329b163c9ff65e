import { modelId } from '../../../../shared/models.ts'
import { addTokens, noTokens } from '../../../../shared/spend.ts'
import { MINUTE } from '../../../../shared/time.ts'
import { tokensOf, type RequestFact } from '../../facts.ts'
import { isAdvisorRequest } from '../../sources/claude-code/request.ts'
import { eventsOf, type OwnedThread } from './ownership.ts'
import type { MainRecord, Stretch } from './records.ts'

/** A request later than this after `/effort` may belong to another process, which starts from the saved level. */
const COMMAND_REACH_MS = 30 * MINUTE

function stretchesOf(turns: RequestFact[], own: Set<RequestFact>): Stretch[] {
  if (turns.every((request) => request.effort === turns[0]?.effort)) return []
  const stretches: Stretch[] = []
  for (const request of turns) {
    const [model, level, underSkill] = [modelId(request.model), request.effort, request.skill !== null]
    let stretch = stretches.at(-1)
    if (stretch?.model !== model || stretch.level !== level || stretch.underSkill !== underSkill) {
      stretches.push(
        (stretch = {
          at: request.at,
          model,
          level,
          underSkill,
          borrowed: !own.has(request),
          requests: 0,
          tokens: noTokens(),
        }),
      )
    }
    stretch.requests += 1
    addTokens(stretch.tokens, tokensOf(request))
  }
  return stretches
}

/** Null for the usual main thread, whose level never changed and was never set. */
export function digestMain(thread: OwnedThread, session: number): MainRecord | null {
  const commandEvents = eventsOf([thread], 'effort-command')
  if (commandEvents.length === 0 && thread.requests.every((request) => request.effort === null)) return null
  const turns = thread.requests.filter((request) => !isAdvisorRequest(request))
  const own = new Set(thread.own)
  const exits = eventsOf([thread], 'cost-state')

  const commands = commandEvents.map(({ at, data }, index) => {
    const until = Math.min(
      at + COMMAND_REACH_MS,
      commandEvents[index + 1]?.at ?? Infinity,
      exits.find((exit) => exit.at >= at)?.at ?? Infinity,
    )
    const after = turns.filter((request) => request.at > at && request.at <= until && request.skill === null)
    // The first reply may have been under way already, so the level took if either of the first two has it.
    const next = after.slice(0, 2).find((request) => request.effort === data.level) ?? after[1] ?? after[0]
    return { ...data, at, next: next ? { level: next.effort, model: modelId(next.model) } : null }
  })
  const [name, first] = [eventsOf([thread], 'main-agent')[0]?.data.name, thread.own[0]]
  const persona =
    name && first?.effort ? { name, at: first.at, level: first.effort, model: modelId(first.model) } : null
  const stretches = stretchesOf(turns, own)
  return stretches.length > 0 || commands.length > 0 || persona ? { session, stretches, commands, persona } : null
}
