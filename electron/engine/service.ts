import { callSchemas, type CallName, type EngineEvent, type Input, type Reply } from '../../shared/contract/calls.ts'
import { readInput } from '../../shared/contract/validate.ts'
import { answer, type WorkspaceCall } from './calls.ts'
import { isDamage } from './failures.ts'
import { Follower } from './follower.ts'
import { explainFailure } from './store/database.ts'
import { refreshStatusLineScript } from './user-files/status-line-script.ts'
import { Workspace, type WorkspaceOptions } from './workspace.ts'

const CHANGING_CALLS = new Set<CallName>(['setPreference', 'tasks', 'merge', 'forget'])
const WRITING_CALLS = new Set<CallName>(['connect', 'disconnect', 'installKit', 'savePolicy'])
const SOURCE_PREFERENCES = ['claudeFolder', 'worcaProject', 'pathMap']

interface Open {
  workspace: Workspace
  follower: Follower
}

/** Returns the id of the database file that was open. */
async function close(open: Promise<Open> | undefined): Promise<bigint | undefined> {
  const { follower, workspace } = (await open?.catch(() => undefined)) ?? {}
  await follower?.stop()
  workspace?.close()
  return workspace?.db.fileId
}

/** The engine as a window or a server uses it: live, and with every call checked. It never throws. */
export class Service {
  private options: WorkspaceOptions
  private readonly emit: (event: EngineEvent) => void
  private open: Promise<Open> | undefined

  constructor(options: WorkspaceOptions, emit: (event: EngineEvent) => void) {
    this.options = options
    this.emit = emit
    void this.call('status', {})
  }

  async call(name: string, raw: unknown): Promise<Reply<unknown>> {
    const open = this.open ?? this.reopen()
    try {
      const input = readInput(callSchemas, name, raw)
      if (name === 'useSample') {
        this.options = { ...this.options, sample: (input as Input<'useSample'>).on }
        await this.reopen()
        return { ok: true, value: null }
      }
      const { workspace, follower } = await open
      const value = await answer(workspace, name as WorkspaceCall, input as Input<WorkspaceCall>)
      const hasWritten = WRITING_CALLS.has(name as CallName) && 'token' in input
      if (
        hasWritten ||
        (name === 'setPreference' && SOURCE_PREFERENCES.includes((input as Input<'setPreference'>).kind))
      )
        follower.rescan()
      if (hasWritten || CHANGING_CALLS.has(name as CallName)) follower.announce(true)
      return { ok: true, value }
    } catch (error) {
      if (!isDamage(error)) return { ok: false, message: explainFailure(error, this.options.dataDir) }
      this.replaceDamaged(open)
      return { ok: false, message: 'The database was damaged, and has been set aside.' }
    }
  }

  wake(): void {
    this.open?.then(({ follower }) => follower.rescan()).catch(() => undefined)
  }

  async stop(): Promise<void> {
    await close(this.open)
  }

  /** Several calls can meet the same damage; only the first may set the file aside. */
  private replaceDamaged(damaged: Promise<Open>): void {
    if (this.open === damaged) void this.reopen(true)
  }

  private reopen(isDamaged = false): Promise<Open> {
    const { options } = this
    const open: Promise<Open> = close(this.open).then(async (fileId) => {
      const workspace = options.sample
        ? await (await import('./sample/open.ts')).openSample(options)
        : isDamaged
          ? Workspace.replacingDamaged(options, fileId)
          : new Workspace(options)
      refreshStatusLineScript(options)
      this.emit({ type: 'changed' })
      return { workspace, follower: new Follower(workspace, this.emit, () => this.replaceDamaged(open)) }
    })
    // The next call tries again, and says why if it fails too.
    open.catch((error: unknown) => {
      if (isDamage(error) && !isDamaged) this.replaceDamaged(open)
      else if (this.open === open) this.open = undefined
    })
    return (this.open = open)
  }
}
