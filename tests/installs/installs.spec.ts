import { cpSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from '@playwright/test'
import { findElectron, ROOT_FLAGS } from '../support/runtimes.ts'
import { ROOT, Scratch } from '../support/scratch.ts'
import { debuggableElectron, expectLiveWindow, expectStatusLine, sh, toolsFor } from './installing.ts'

const shared = new Scratch()
const repository = join(shared.root, 'repository')
let packed

test.beforeAll(() => {
  // The working tree as a repository of its own, so that uncommitted changes are tested too.
  const files = sh('git', ['ls-files', '--cached', '--others', '--exclude-standard', '-z'], { cwd: ROOT }).split('\0')
  for (const name of files.filter((file) => file && !file.startsWith('tests/')))
    cpSync(join(ROOT, name), join(repository, name))
  for (const args of [
    ['init'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-m', 'Test'],
  ])
    sh('git', args, { cwd: repository })
  ;[packed] = JSON.parse(
    sh('npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', shared.root], { cwd: ROOT }).replace(
      /^[^[]*/,
      '',
    ),
  )
})

test.afterAll(() => rmSync(shared.root, { recursive: true, force: true }))

test('the package holds only the build and its papers', () => {
  expect(
    packed.files
      .map(({ path }) => path)
      .filter((path) => !path.startsWith('out/'))
      .sort(),
  ).toEqual(['LICENSE', 'README.md', 'package.json'])
  expect(packed.size).toBeLessThan(2e6)
})

const INSTALLS = {
  'the packed file, globally': (scratch, options) => {
    const prefix = join(scratch.home, 'global prefix')
    sh('npm', ['install', '--global', '--prefix', prefix, join(shared.root, packed.filename)], options)
    return { command: [join(prefix, 'bin', 'effortscope')], folder: prefix }
  },
  'a git address, as a dependency': (scratch, options) => {
    scratch.write('work/package.json', {})
    sh('npm', ['install', `git+${pathToFileURL(repository)}`], options)
    return { command: ['npx', 'effortscope'], folder: join(options.cwd, 'node_modules') }
  },
}

for (const major of [20, 24]) {
  for (const [name, install] of Object.entries(INSTALLS)) {
    test(`${name}, runs on Node ${major} with no compiler`, async () => {
      const scratch = new Scratch()
      const { totals } = scratch.unpack('01-loop')
      const env = {
        ...scratch.env,
        ...toolsFor(join(scratch.root, 'tools'), major),
        ELECTRON_OVERRIDE_DIST_PATH: debuggableElectron(scratch),
      }
      const options = { env, cwd: join(scratch.home, 'work') }
      mkdirSync(options.cwd)
      expect(sh('node', ['--version'], options)).toMatch(`v${major}.`)
      const { command, folder } = install(scratch, options)
      const effortscope = (...args) => sh(command[0], [...command.slice(1), ...args], options)

      expect(JSON.parse(effortscope('usage', '--json')).totals.tokens).toEqual(totals.tokens)
      expect(effortscope('rounds')).toContain('Passed')
      await expectLiveWindow(scratch, command, options)
      effortscope('connect', '--yes')
      // An upgrade replaces or moves every installed file.
      rmSync(folder, { recursive: true })
      expectStatusLine(scratch, env)
      rmSync(scratch.root, { recursive: true })
    })
  }
}

test('the packaged Linux app runs the main job, connects, and cannot be used as Node', async () => {
  const scratch = new Scratch()
  scratch.unpack('01-loop')
  const output = join(scratch.root, 'dist')
  sh(
    'npx',
    [
      'electron-builder',
      '--linux',
      'dir',
      `-c.electronDist=${dirname(findElectron())}`,
      `-c.directories.output=${output}`,
    ],
    { cwd: ROOT },
  )
  const app = join(
    output,
    readdirSync(output).find((name) => name.endsWith('unpacked')),
    'effortscope',
  )

  // With the fuse on, this variable would make the app a plain Node with no window.
  const env = { ...scratch.env, ELECTRON_RUN_AS_NODE: '1' }
  await expectLiveWindow(scratch, [app, ...ROOT_FLAGS, '--remote-debugging-port=0'], { env }, async (page) => {
    await page.getByRole('link', { name: 'Plan', exact: true }).click()
    await page.getByRole('button', { name: 'Connect…' }).click()
    await page.getByRole('button', { name: 'Write' }).click()
    await expect(page.getByText('Connected', { exact: true })).toBeVisible()
  })
  expectStatusLine(scratch, scratch.env)
  rmSync(scratch.root, { recursive: true })
})
