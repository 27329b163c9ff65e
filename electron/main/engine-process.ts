import { join } from 'node:path'
import { utilityProcess, type UtilityProcess } from 'electron'
import type { CallName, EngineEvent, Input, Reply, Results } from '../../shared/contract/calls.ts'
import { UserError } from '../../shared/errors.ts'
import type { WorkspaceOptions } from '../engine/workspace.ts'

export type ToEngine = { id: number; name: string; input: unknown } | 'wake' | 'stop'
/** A reply travels as JSON text, which each process on its way copies far faster than objects. */
export type FromEngine = { id: number; reply: string } | { event: EngineEvent }

/** Restarts come ever more slowly, so an engine that cannot run does not spin. */
const RESTART_MS = { first: 100, longest: 30_000 }
const STOP_MS = 2000
const STOPPED = JSON.stringify({
  ok: false,
  message: 'The engine stopped and is starting again. Nothing stored was lost.',
} satisfies Reply<never>)

/** The engine in its utility process. If it dies it is started again, and the window stays. */
export class EngineProcess {
  private child: UtilityProcess | undefined
  private readonly waiting = new Map<number, (reply: string) => void>()
  private readonly options: WorkspaceOptions
  private readonly onEvent: (event: EngineEvent) => void
  private lastId = 0
  private restartMs = RESTART_MS.first
  private isStopping = false

  constructor(options: WorkspaceOptions, onEvent: (event: EngineEvent) => void) {
    this.options = { ...options }
    this.onEvent = onEvent
    this.start()
  }

  relay(name: string, input: unknown): Promise<string> {
    if (name === 'useSample') this.options.sample = (input as Input<'useSample'> | null)?.on === true
    if (!this.child) return Promise.resolve(STOPPED)
    const id = ++this.lastId
    this.child.postMessage({ id, name, input } satisfies ToEngine)
    return new Promise((resolve) => this.waiting.set(id, resolve))
  }

  async call<N extends CallName>(name: N, input: Input<N>): Promise<Results[N]> {
    const reply = JSON.parse(await this.relay(name, input)) as Reply<Results[N]>
    if (!reply.ok) throw new UserError(reply.message)
    return reply.value
  }

  /** Switches to the sources that a second launch named. */
  use(options: WorkspaceOptions): void {
    const sourcesOf = ({ claudeDirs, worcaDirs, sample }: WorkspaceOptions): string =>
      JSON.stringify([claudeDirs, worcaDirs, sample])
    if (sourcesOf(options) === sourcesOf(this.options)) return
    Object.assign(this.options, options, { outDir: this.options.outDir })
    this.child?.postMessage('stop' satisfies ToEngine)
  }

  wake(): void {
    this.child?.postMessage('wake' satisfies ToEngine)
  }

  stop(): Promise<void> {
    this.isStopping = true
    return new Promise((resolve) => {
      setTimeout(resolve, this.child ? STOP_MS : 0)
      this.child?.once('exit', () => resolve()).postMessage('stop' satisfies ToEngine)
    })
  }

  private start(): void {
    const startedAt = Date.now()
    this.child = utilityProcess
      .fork(join(this.options.outDir, 'main', 'engine.cjs'), [JSON.stringify(this.options)], {
        serviceName: 'Effortscope engine',
      })
      .on('message', (message: FromEngine) => {
        if ('event' in message) return this.onEvent(message.event)
        this.waiting.get(message.id)?.(message.reply)
        return void this.waiting.delete(message.id)
      })
      .on('exit', () => {
        this.child = undefined
        for (const answer of this.waiting.values()) answer(STOPPED)
        this.waiting.clear()
        if (this.isStopping) return
        this.restartMs =
          Date.now() - startedAt > RESTART_MS.longest
            ? RESTART_MS.first
            : Math.min(RESTART_MS.longest, this.restartMs * 2)
        setTimeout(() => {
          this.start()
          this.onEvent({ type: 'changed' })
        }, this.restartMs)
      })
  }
}
