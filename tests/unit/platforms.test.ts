import { split } from 'shlex'
import { expect, test } from 'vitest'
import { defaultDataDir, managedDir, mapPath, usualClaudeDirs } from '../../electron/engine/locations.ts'
import { statusLineCommand } from '../../electron/engine/user-files/status-line.ts'
import { autostartEntry } from '../../electron/main/autostart.ts'

test.each([
  ['linux', '/home/dev', {}, '/home/dev/.local/share/effortscope'],
  ['linux', '/home/dev', { XDG_DATA_HOME: '/data' }, '/data/effortscope'],
  ['darwin', '/Users/dev', {}, '/Users/dev/Library/Application Support/Effortscope'],
  ['win32', 'C:\\Users\\dev', {}, 'C:\\Users\\dev\\AppData\\Local\\Effortscope'],
  ['win32', 'C:\\Users\\dev', { LOCALAPPDATA: 'D:\\Local' }, 'D:\\Local\\Effortscope'],
])('the data folder on %s under %s with %j', (platform, home, env, folder) => {
  expect(defaultDataDir({ platform, home, env })).toBe(folder)
})

test.each([
  ['darwin', '/Users/dev', '/Users/dev/.claude', '/Library/Application Support/ClaudeCode'],
  ['win32', 'C:\\Users\\dev', 'C:\\Users\\dev\\.claude', 'C:\\Program Files\\ClaudeCode'],
])("Claude Code's folders on %s", (platform, home, own, managed) => {
  const host = { platform, home, env: {} }
  expect([usualClaudeDirs(host)[0], managedDir(host)]).toEqual([own, managed])
})

test.each([
  ['linux', 'C:\\code\\mailer', [], '/mnt/c/code/mailer'],
  ['win32', '/mnt/d/code/mailer', [], 'D:\\code\\mailer'],
  ['darwin', 'C:\\code', [], 'C:\\code'],
  ['darwin', 'C:\\code\\mailer', [['C:\\code\\', '/Users/dev/code']], '/Users/dev/code/mailer'],
  [
    'win32',
    '/app/mailer/src',
    [
      ['/app', 'C:\\app'],
      ['/app/mailer', 'D:\\m'],
    ],
    'D:\\m\\src',
  ],
  ['linux', '/application', [['/app', '/srv']], '/application'],
])('on %s, %s with %j lies at %s', (platform, logged, mappings, here) => {
  expect(mapPath(logged, mappings, { platform })).toBe(here)
})

test.each([
  ['win32', "C:\\Users\\d'ev x\\Effortscope", "C:/Users/d'ev x/Effortscope"],
  ['darwin', '/Users/dev/Library/Application Support/$E', '/Users/dev/Library/Application Support/$E'],
])("the status line command on %s survives a shell's splitting", (platform, dataDir, folder) => {
  const theirs = `jq -r '"\\(.model.id) $HOME"' | head -1`
  expect(split(statusLineCommand('node', dataDir, theirs, platform))).toEqual([
    'node',
    `${folder}/effortscope-status-line.cjs`,
    'statusline',
    '--data-dir',
    folder,
    '--then',
    theirs,
  ])
})

test('an autostart entry escapes what a desktop would expand', () => {
  expect(autostartEntry(['/opt/My Apps/100%/$e', '--hidden'])).toContain(
    '\nExec="/opt/My Apps/100%%/\\\\$e" "--hidden"\n',
  )
})
