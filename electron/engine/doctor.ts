import type { DoctorView } from '../../shared/contract/audit.ts'
import { UserError } from '../../shared/errors.ts'
import { diagnose } from './analysis/audit/doctor.ts'
import type { Setup } from './analysis/audit/setup.ts'
import { explain } from './failures.ts'
import { configFilesIn, placeAt, type ConfigRoot } from './ingest/config-files.ts'
import { parseConfig } from './ingest/config-history.ts'
import { readText } from './ingest/small-files.ts'
import type { Workspace } from './workspace.ts'

/** A project's configuration as it is on disk now. Of several Claude folders, Claude Code uses the first. */
export async function readSetup(workspace: Workspace, project: string): Promise<Setup> {
  const folder = workspace.folderOf(project)
  const place = placeAt(folder)
  if (!place)
    throw new UserError(
      `There is no folder at ${folder}. If the project lies elsewhere here, map its path under Settings.`,
    )
  const shared = workspace.intake.sharedRoots
  const roots: ConfigRoot[] = [
    ...place.roots.map((root) => ({ root, scope: 'project' as const })),
    ...shared.filter((root) => root.scope === 'managed' || root === shared.find(({ scope }) => scope === 'user')),
  ]
  const setup: Setup = {
    project: folder,
    roots: place.roots,
    files: [],
    env: workspace.options.sample ? {} : process.env,
    unreadable: new Map(),
  }
  for (const file of roots.flatMap(configFilesIn)) {
    if (file.holds.kind === 'settings' && place.roots.indexOf(file.root) > 0) continue
    try {
      const content = await parseConfig(file, readText(file.path) ?? '')
      setup.files.push({ ...content, path: file.path })
    } catch (error) {
      setup.unreadable.set(file.path, explain(error, file.path))
    }
  }
  return setup
}

export const checkUp = async (workspace: Workspace, project: string): Promise<DoctorView> =>
  diagnose(await readSetup(workspace, project))
