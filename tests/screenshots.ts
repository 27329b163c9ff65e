import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { openWindow, visit } from './support/hosts.ts'
import { withDisplay } from './support/runtimes.ts'
import { ROOT, Scratch } from './support/scratch.ts'

// Makes the manual's screenshots, in the real window, from the sample data.
const SHOTS = [
  ['overview', '/', 'light'],
  ['audit', '/audit', 'dark'],
  ['rounds', '/rounds', 'light'],
  ['plan', '/plan', 'dark'],
]

const [program, ...args] = withDisplay(process.argv) ?? process.argv
if (program !== process.argv[0]) process.exit(spawnSync(program, args, { stdio: 'inherit' }).status)

const scratch = new Scratch()
const { page, resize, close } = await openWindow(scratch, ['--demo'])
await resize(1280, 830)
await page.locator('.activity.live').waitFor()
for (const [name, route, colorScheme] of SHOTS) {
  await page.emulateMedia({ colorScheme })
  await visit(page, route)
  if (name === 'rounds') await page.locator('.disclosure').nth(1).click()
  await page.mouse.move(90, 600)
  await page.waitForTimeout(800)
  await page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`) })
}
await close()
rmSync(scratch.root, { recursive: true, force: true })
