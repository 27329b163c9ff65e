import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Input, Results } from '../../shared/contract/calls.ts'
import type { Query } from '../../shared/contract/query.ts'
import { UserError } from '../../shared/errors.ts'
import { plural } from '../../shared/format.ts'
import { readPeriod } from '../../shared/period.ts'
import { toSafeJson } from '../../shared/plain-text.ts'
import { DAY } from '../../shared/time.ts'
import { answer, type WorkspaceCall } from '../engine/calls.ts'
import { explain, isDamage } from '../engine/failures.ts'
import { defaultDataDir, typedPath } from '../engine/locations.ts'
import { backupsDir, keepDailyBackup } from '../engine/store/backups.ts'
import { explainFailure } from '../engine/store/database.ts'
import { Workspace, type WorkspaceOptions } from '../engine/workspace.ts'
import type { CommonOptions } from './command.ts'
import { print, showProgress, warn } from './terminal.ts'

import type * as Layout from './layout.ts'

const MOST_PROBLEMS = 10

/** Some people never open the dashboard. On its first day a database holds nothing that the logs lack. */
function backUpDaily({ db, options: { dataDir } }: Workspace): void {
  try {
    if (Date.now() - statSync(db.connection.name).birthtimeMs > DAY) keepDailyBackup(db, dataDir)
  } catch (error) {
    if (isDamage(error)) throw error
    warn(explain(error, backupsDir(dataDir)))
  }
}

/** One run of a command: its options, the engine, and how it prints. */
export class Invocation<Options = object> {
  readonly options: Options & CommonOptions
  private opened: Workspace | undefined

  constructor(options: Options & CommonOptions) {
    this.options = options
  }

  get query(): Query {
    const { since, until, timezone, project, session, stage, model, role, machine } = this.options
    return { since, until, timezone, project, session, stage, model, role, machine }
  }

  get engineOptions(): WorkspaceOptions {
    const { dataDir, claudeDir = [], worcaDir = [], demo } = this.options
    return {
      dataDir: dataDir ? typedPath(dataDir) : defaultDataDir(),
      outDir: dirname(__dirname),
      claudeDirs: claudeDir.map(typedPath),
      worcaDirs: worcaDir.map(typedPath),
      sample: demo,
    }
  }

  /** The engine, caught up with the logs. */
  async workspace(): Promise<Workspace> {
    if (this.opened) return this.opened
    const options = this.engineOptions
    // A mistyped date should not have to wait for an import.
    readPeriod(this.query)
    try {
      if (options.sample) warn('This is sample data.')
      if (options.sample) return (this.opened = await (await import('../engine/sample/open.ts')).openSample(options))
      return await this.catchUp(new Workspace(options))
    } catch (error) {
      return this.recover(error)
    }
  }

  async call<N extends WorkspaceCall>(name: N, input: Input<N>): Promise<Results[N]> {
    const workspace = await this.workspace()
    try {
      return await answer(workspace, name, input)
    } catch (error) {
      return answer(await this.recover(error), name, input)
    }
  }

  /** With `--json`, the value; otherwise the blocks of text, a blank line apart. */
  async show(value: object, blocks: (layout: typeof Layout) => (string | false | null | undefined)[]): Promise<void> {
    await print(
      this.options.json
        ? `${toSafeJson(value)}\n`
        : `${blocks(await import('./layout.ts'))
            .filter(Boolean)
            .join('\n\n')}\n`,
    )
  }

  close(): void {
    this.opened?.close()
    this.opened = undefined
  }

  /** Starts again after damage; any other failure ends the command. */
  private recover(error: unknown): Promise<Workspace> {
    const [options, damagedId] = [this.engineOptions, this.opened?.db.fileId]
    if (!isDamage(error) || options.sample) throw new UserError(explainFailure(error, options.dataDir))
    this.close()
    return this.catchUp(Workspace.replacingDamaged(options, damagedId))
  }

  private async catchUp(workspace: Workspace): Promise<Workspace> {
    this.opened = workspace
    const { intake } = workspace
    const named = [...(workspace.options.claudeDirs ?? []), ...(workspace.options.worcaDirs ?? [])]
    const missing = intake.sources.find(({ found, path }) => !found && named.includes(path))
    if (missing) throw new UserError(`There is no folder at ${missing.path}. Check the path.`)
    try {
      await workspace.catchUp({
        onProgress(done, total) {
          void import('./import-tuning.ts').then(({ capYoungHeap }) => capYoungHeap())
          showProgress(`Reading logs: ${Math.floor((done / total) * 100)}% of ${Math.ceil(total / 1e6)} MB`)
        },
      })
    } finally {
      showProgress('')
    }
    backUpDaily(workspace)
    const { problems } = workspace
    problems.slice(0, MOST_PROBLEMS).forEach(warn)
    if (problems.length > MOST_PROBLEMS)
      warn(`And ${problems.length - MOST_PROBLEMS} more problems. The figures leave out what could not be read.`)
    if (intake.newBadLines > 0)
      warn(
        `${plural(intake.newBadLines, 'log line')} could not be read and went uncounted. Settings, in the dashboard, lists the files.`,
      )
    if (intake.active.length === 0)
      warn(
        `No Claude folder was found at ${intake.sources.map(({ path }) => path).join(' or ')}. Name one with --claude-dir.`,
      )
    const { recovery } = workspace
    if (recovery) {
      const offer = recovery.backup
        ? `To bring back older history, run: effortscope merge "${recovery.backup}"`
        : 'There is no backup. Deleting that file ends this notice.'
      warn(
        `The database was damaged, so it was set aside as ${recovery.setAside} and the logs were read again. ${offer}`,
      )
    }
    return workspace
  }
}
