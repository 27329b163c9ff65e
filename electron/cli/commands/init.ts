import { Option } from 'commander'
import { YES_OPTION, type CommandSpec } from '../command.ts'
import { writeAfterPreview } from '../write-files.ts'

export const init: CommandSpec<{ yes?: boolean; user?: boolean; overwrite?: boolean }> = {
  name: 'init [project]',
  summary: 'Install the loop kit: a skill, a builder on low and a checker on high',
  options: [
    new Option('--user', 'install for all your projects'),
    new Option('--overwrite', 'replace kit files that you have changed'),
    YES_OPTION,
  ],
  filters: ['project'],
  examples: ['init', 'init --user --yes'],
  run(invocation, folder) {
    const { user, overwrite = false, project = process.cwd() } = invocation.options
    return writeAfterPreview(invocation, (token) =>
      invocation.call('installKit', { project: user ? undefined : (folder ?? project), overwrite, token }),
    )
  },
}
