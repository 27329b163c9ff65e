import { defaultDataDir, typedPath } from '../engine/locations.ts'

/** The launcher reads two options by hand, since loading a parser would double the status line's time. */
export function optionIn(args: string[], name: string): string | undefined {
  const index = args.indexOf(name)
  return index >= 0 ? args[index + 1] : args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1)
}

export function dataDirIn(args: string[]): string {
  const named = optionIn(args, '--data-dir')
  return named ? typedPath(named) : defaultDataDir()
}
