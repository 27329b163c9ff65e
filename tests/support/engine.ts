import { onTestFinished } from 'vitest'
import { answer } from '../../electron/engine/calls.ts'
import { Workspace } from '../../electron/engine/workspace.ts'
import { OUT_DIR } from './scratch.ts'

/** The engine in this process, on a scratch folder's logs. `call` catches up first, as a command does. */
export function openEngine(scratch, options = {}) {
  const workspace = new Workspace({
    dataDir: scratch.dataDir,
    outDir: OUT_DIR,
    claudeDirs: [scratch.claudeDir],
    ...options,
  })
  onTestFinished(() => workspace.close())
  const call = async (name, input = {}) => {
    await workspace.catchUp()
    return answer(workspace, name, { query: {}, ...input })
  }
  return { workspace, call }
}
