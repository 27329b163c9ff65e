import { mkdirSync } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { sum } from '../../shared/collections.ts'
import type { EngineEvent } from '../../shared/contract/calls.ts'
import { isDamage } from './failures.ts'
import type { FileSearch } from './ingest/find-files.ts'
import type { ImportOptions } from './ingest/import-files.ts'
import { spoolFiles } from './ingest/spool.ts'
import { Watcher } from './ingest/watcher.ts'
import { keepDailyBackup } from './store/backups.ts'
import { explainFailure } from './store/database.ts'
import { claimOnce } from './store/done-once.ts'
import { currentAlerts } from './views/alerts.ts'
import { warmUpSteps } from './views/warm-up.ts'
import type { Workspace } from './workspace.ts'

/** Long enough to gather the lines of one reply, and too short to see. */
const SETTLE_MS = 15
/** How often recent sessions are checked, and the least time between passes over everything. */
const PACE = { watching: { checkMs: 15_000, passMs: 30_000 }, polling: { checkMs: 2000, passMs: 4000 } }
/** A pass over everything may take this share of the time: 0.2% while watching. */
const PASS_SHARE = { watching: 1 / 500, polling: 1 / 50 }
/** Budgets and findings need the whole ledger, so they are not looked at for every line. */
const ALERT_DELAY_MS = 1000
const FIRST_PASS_MS = 1500

/** Keeps a workspace up to date for as long as a window or a server is open. It does one thing at a time. */
export class Follower {
  private readonly workspace: Workspace
  private readonly emit: (event: EngineEvent) => void
  private readonly onDamage: () => void
  private readonly watcher: Watcher
  private readonly stopping = new AbortController()
  private readonly timers = new Map<string, NodeJS.Timeout>()
  private queue: Promise<void> = Promise.resolve()
  private looks: ((search: FileSearch) => void)[] = []
  private changedConfig = new Set<string>()
  private mode: keyof typeof PACE = 'watching'
  private nextPassAt = 0
  /** Apart from `nextPassAt`, which a pass that is under way sets when it ends. */
  private isPassAsked = false
  private announcedVersion = 0

  constructor(workspace: Workspace, emit: (event: EngineEvent) => void, onDamage: () => void) {
    this.workspace = workspace
    this.emit = emit
    this.onDamage = onDamage
    const { intake, inbox, options } = workspace
    mkdirSync(inbox.folder, { recursive: true, mode: 0o700 })
    this.watcher = new Watcher(intake, [inbox.folder, ...spoolFiles(options.dataDir)], {
      logs: (look) => {
        this.looks.push(look)
        this.soon('logs', SETTLE_MS, () => this.readHinted())
      },
      config: (path) => {
        this.changedConfig.add(path)
        this.soon('config', SETTLE_MS, () => this.readConfig())
      },
      ownFiles: () => this.soon('own files', SETTLE_MS, () => this.readOwnFiles()),
      appeared: () => this.rescan(),
      failed: (message) => {
        this.mode = 'polling'
        workspace.troubles.set('watcher', message)
        emit({ type: 'changed' })
        this.rescan()
      },
    })
    // A long history is shown first and checked against the logs a moment later, since both take a while.
    const families = workspace.read(({ shelves }) => sum(shelves, (shelf) => shelf.families.length))
    this.warmUp()
    this.soon('check', Math.min(FIRST_PASS_MS, families / 8), () => this.check())
  }

  /** A pass over everything, now: after sleep, and when the sources have changed. */
  rescan(): void {
    this.isPassAsked = true
    clearTimeout(this.timers.get('check'))
    this.timers.delete('check')
    this.soon('check', 0, () => this.check())
  }

  /** Tells the pages if an answer may have changed, whichever process changed it. */
  announce(isKnownChanged = false): void {
    const { workspace } = this
    workspace.read(() => undefined)
    if (!isKnownChanged && workspace.version === this.announcedVersion) return
    this.announcedVersion = workspace.version
    this.emit({ type: 'changed' })
    if (workspace.caughtUp)
      this.soon('alerts', ALERT_DELAY_MS, () => {
        this.warmUp()
        this.raiseAlerts()
        return false
      })
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    for (const timer of this.timers.values()) clearTimeout(timer)
    await this.queue
    await this.watcher.close()
  }

  private soon(name: string, delayMs: number, job: () => Promise<boolean> | boolean): void {
    if (this.timers.has(name) || this.stopping.signal.aborted) return
    const run = async (): Promise<void> => {
      this.timers.delete(name)
      if (this.stopping.signal.aborted) return
      const { troubles, options } = this.workspace
      try {
        const changed = await job()
        this.announce(troubles.delete(name) || changed)
      } catch (error) {
        if (isDamage(error)) return this.onDamage()
        troubles.set(name, explainFailure(error, options.dataDir))
        this.emit({ type: 'changed' })
      }
    }
    this.timers.set(
      name,
      setTimeout(() => (this.queue = this.queue.then(run)), delayMs),
    )
  }

  private get importOptions(): ImportOptions {
    return {
      readerScript: this.workspace.readerScript,
      signal: this.stopping.signal,
      onPartial: () => this.announce(),
      onProgress: (doneBytes, totalBytes) => {
        this.workspace.progress = { doneBytes, totalBytes }
        this.emit({ type: 'progress' })
      },
    }
  }

  private async importing(work: () => Promise<boolean>): Promise<boolean> {
    try {
      return await work()
    } finally {
      this.workspace.progress = null
    }
  }

  private async readHinted(): Promise<boolean> {
    const looks = this.looks.splice(0)
    const changed = await this.importing(() =>
      this.workspace.intake.some((search) => looks.forEach((look) => look(search)), this.importOptions),
    )
    if (changed) this.soon('folders', SETTLE_MS * 20, () => (this.watcher.update(), false))
    return changed
  }

  private readConfig(): Promise<boolean> {
    const watched = this.changedConfig
    this.changedConfig = new Set()
    // Even with no new copy, the doctor's answer may differ.
    return this.workspace.intake.config(watched).then(() => true)
  }

  private readOwnFiles(): boolean {
    return [this.workspace.intake.spool(), this.workspace.inbox.read()].includes(true)
  }

  /** Catches what the watcher missed. It goes by the clock, so the first check after sleep is a full pass. */
  private async check(): Promise<boolean> {
    const { workspace } = this
    try {
      if (!this.isPassAsked && Date.now() < this.nextPassAt) {
        this.looks.push(this.watcher.lookAtRecent)
        return [await this.readHinted(), this.readOwnFiles()].includes(true)
      }
      this.isPassAsked = false
      this.nextPassAt = 0
      const [startedAt, isFirst] = [performance.now(), !workspace.caughtUp]
      const changed = await this.importing(() => workspace.catchUp(this.importOptions))
      if (this.stopping.signal.aborted) return false
      const tookMs = changed ? 0 : performance.now() - startedAt
      this.nextPassAt = Date.now() + Math.max(PACE[this.mode].passMs, tookMs / PASS_SHARE[this.mode])
      this.watcher.update()
      if (!workspace.options.sample && !isFirst) keepDailyBackup(workspace.db, workspace.options.dataDir)
      return changed || isFirst
    } finally {
      this.soon('check', PACE[this.mode].checkMs, () => this.check())
    }
  }

  /** Runs beside the queue. A failure here is met again by the page that asks for the same, and is shown there. */
  private warmUp(): void {
    const run = async (): Promise<void> => {
      for (const step of this.workspace.read(warmUpSteps)) {
        await nextTurn(undefined, { signal: this.stopping.signal })
        this.workspace.read(step)
      }
    }
    run().catch(() => undefined)
  }

  private raiseAlerts(): void {
    const { workspace } = this
    if (workspace.options.sample) return
    const { alerts, muted } = workspace.read((ledger) => ({
      alerts: currentAlerts(ledger),
      muted: new Map(ledger.context.preferences.mutedAlert),
    }))
    for (const alert of alerts)
      if (claimOnce(workspace.db, alert.id) && !muted.has(alert.kind)) this.emit({ type: 'alert', alert })
  }
}
