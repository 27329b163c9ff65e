import { Scratch } from './scratch.ts'

// Code under test runs in this process too, and must never find the real home folder or Claude Code's variables.
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC_|WORCA_|XDG_|LOCALAPPDATA$)/.test(name)) delete process.env[name]
}
const { HOME, USERPROFILE, TZ, EFFORTSCOPE_DATA_DIR } = new Scratch().env
Object.assign(process.env, { HOME, USERPROFILE, TZ, EFFORTSCOPE_DATA_DIR })
