import { UserError } from '../../shared/errors.ts'
import { plainText } from '../../shared/plain-text.ts'

/** Waits for a slow reader, so that long output never piles up in memory. False once the reader has gone. */
export const print = (text: string): Promise<boolean> =>
  new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)))

export function warn(message: string): void {
  process.stderr.write(`${plainText(message)}\n`)
}

const PIPED_PROGRESS_EVERY_MS = 5000
let progressAt = performance.now()
let isShowingProgress = false

/** One line that rewrites itself on a terminal; elsewhere, a line now and then. Empty text clears it. */
export function showProgress(text: string): void {
  if (!text && !isShowingProgress) return
  isShowingProgress = text !== ''
  if (process.stderr.isTTY) process.stderr.write(`\r${text.padEnd(40)}\r`)
  else if (text && performance.now() - progressAt > PIPED_PROGRESS_EVERY_MS) {
    progressAt = performance.now()
    warn(text)
  }
}

export async function readStandardInput(limit: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > limit)
      throw new UserError(`Standard input is larger than ${limit / 1024 / 1024} MB, so it was not read.`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** With nobody to ask, the answer is an error that names `--yes`. */
export async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UserError('Nothing was changed. Run the command again with --yes to go ahead.')
  const prompt = (await import('node:readline/promises')).createInterface({
    input: process.stdin,
    output: process.stderr,
  })
  const reply = await prompt.question(`${question} [y/N] `).catch(() => '')
  prompt.close()
  return /^y(es)?$/i.test(reply.trim())
}
