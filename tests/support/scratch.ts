import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..', '..')
export const OUT_DIR = join(ROOT, 'out')
export const BIN = join(OUT_DIR, 'bin', 'effortscope.cjs')
export const FIXTURES = join(ROOT, 'tests', 'fixtures')

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'))

const KEPT_VARIABLES = [
  'PATH',
  'Path',
  'SystemRoot',
  'ComSpec',
  'PATHEXT',
  'DISPLAY',
  'XAUTHORITY',
  'ELECTRON_OVERRIDE_DIST_PATH',
]

/** A home folder and a data folder of its own, and an environment that leads nowhere else. */
export class Scratch {
  // The runner makes one parent folder for a whole run, and removes it afterwards.
  root = realpathSync.native(mkdtempSync(join(process.env.EFFORTSCOPE_TEST_TMP ?? tmpdir(), 'es-')))
  home = join(this.root, 'home')
  dataDir = join(this.root, 'data')
  claudeDir = join(this.home, '.claude')
  project = join(this.home, 'code', 'mailer')
  env = {
    ...Object.fromEntries(KEPT_VARIABLES.filter((name) => process.env[name]).map((name) => [name, process.env[name]])),
    HOME: this.home,
    USERPROFILE: this.home,
    TMPDIR: this.root,
    TZ: 'UTC',
    LANG: 'en_US.UTF-8',
    EFFORTSCOPE_DATA_DIR: this.dataDir,
  }

  constructor() {
    mkdirSync(this.home)
  }

  /** `name` is relative to the home folder. An object is written as JSON. Returns the path. */
  write(name, content, modifiedAt = undefined) {
    const path = join(this.home, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(
      path,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 2)}\n`,
    )
    if (modifiedAt !== undefined) utimesSync(path, new Date(modifiedAt), new Date(modifiedAt))
    return path
  }

  /** Copies a recording into the home folder, as if it had been made there. Returns its answers. */
  unpack(recording) {
    const folder = join(FIXTURES, 'recordings', recording)
    const answers = readJson(join(folder, 'answers.json'))
    for (const name of readdirSync(join(folder, 'home'), { recursive: true, encoding: 'utf8' })) {
      const source = join(folder, 'home', name)
      if (statSync(source).isDirectory()) continue
      const text = readFileSync(source, 'utf8').replaceAll('/home/dev', this.home.replaceAll('\\', '/'))
      this.write(
        name,
        text,
        answers.modified?.[name.replaceAll('\\', '/')] ?? (name.includes('projects') ? undefined : '2026-12-01'),
      )
    }
    for (const [name, target] of Object.entries(answers.symlinks ?? {})) {
      mkdirSync(dirname(join(this.home, name)), { recursive: true })
      if (!existsSync(join(this.home, name))) symlinkSync(target, join(this.home, name))
    }
    return answers
  }
}

/** Windows has no file modes and no `ulimit`. */
export const IS_POSIX = process.platform !== 'win32'
