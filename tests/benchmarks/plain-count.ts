import { closeSync, createReadStream, openSync, readdirSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const logsIn = (folder) =>
  readdirSync(join(folder, 'projects'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, 'projects', name))

export const sizeOf = (paths) => paths.reduce((total, path) => total + statSync(path).size, 0)

/** Reads every byte and does nothing with it: the floor for any tool, and a gauge of the machine's noise. */
export function readAll(paths) {
  const buffer = Buffer.allocUnsafe(256 * 1024)
  for (const path of paths) {
    const file = openSync(path, 'r')
    while (readSync(file, buffer) > 0);
    closeSync(file)
  }
}

async function* linesOf(path) {
  let parts = []
  for await (const chunk of createReadStream(path, { encoding: 'utf8', highWaterMark: 2 ** 20 })) {
    const [first, ...rest] = chunk.split('\n')
    parts.push(first)
    if (rest.length === 0) continue
    yield [parts.join(''), ...rest.slice(0, -1)]
    parts = [rest.at(-1)]
  }
  yield [parts.join('')]
}

const FIELDS = ['input_tokens', 'output_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens']

/** The right totals the slow way, sharing no code with the product: input, output, cache write, cache read. */
export async function countPlainly(paths) {
  const requests = new Map()
  const note = (id, usage) =>
    requests.set(
      id,
      FIELDS.map((field, index) => Math.max(usage[field] ?? 0, requests.get(id)?.[index] ?? 0)),
    )
  for (const path of paths) {
    for await (const lines of linesOf(path)) {
      for (const text of lines.filter((line) => line.includes('usage') && line.trimEnd().endsWith('}'))) {
        const line = JSON.parse(text)
        const { type, message } = line.data?.type === 'agent_progress' ? line.data.message : line
        if (type !== 'assistant' || message.model === '<synthetic>' || !message.usage) continue
        note(message.id, message.usage)
        message.usage.iterations
          ?.filter((step) => step.type === 'advisor_message')
          .forEach((usage, index) => note(`${message.id} ${index}`, usage))
      }
    }
  }
  return FIELDS.map((_, index) => requests.values().reduce((total, counts) => total + counts[index], 0))
}
