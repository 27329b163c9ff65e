import { lstatSync, statSync, type Stats } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { MINUTE } from '../../../shared/time.ts'

/** What gets to a folder this soon after the folder was made came with it, in a copy or a restore of the whole. */
const COPYING_MS = MINUTE

function arrivalOf(stats: Stats, rootMadeAt: number): number {
  const { mtimeMs, ctimeMs } = stats
  const cameWithRoot = mtimeMs < rootMadeAt && ctimeMs < rootMadeAt + COPYING_MS
  if (!stats.isDirectory()) return cameWithRoot ? mtimeMs : ctimeMs
  // A new entry sets both of a folder's times. Only a move sets the change time alone.
  return cameWithRoot || ctimeMs === mtimeMs ? 0 : ctimeMs
}

/**
 * Since when a file has stood at its path. Moving, linking and `cp -p` keep an old modification time, so the change
 * times count: the file's, and those of the folders and links between it and its root.
 */
export function arrivedAt({ root, path }: { root: string; path: string }): number {
  const { birthtimeMs, ctimeMs } = statSync(root)
  // Some file systems keep no birth time.
  const rootMadeAt = birthtimeMs || ctimeMs
  const names = relative(root, path).split(sep)
  const steps = names.map((_, index) => lstatSync(join(root, ...names.slice(0, index + 1))))
  return Math.floor(Math.max(...[...steps, statSync(path)].map((stats) => arrivalOf(stats, rootMadeAt))))
}
