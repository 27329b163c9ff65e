import { readdirSync, readFileSync, realpathSync, statSync, type Stats } from 'node:fs'
import { UserError } from '../../../shared/errors.ts'
import { LIMITS } from '../../../shared/limits.ts'
import { isMissing } from '../failures.ts'
import { decode, parseObject, type Loose } from '../sources/values.ts'

export function statOrNull(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null
  } catch {
    return null
  }
}

export const isFolder = (path: string): boolean => statOrNull(path)?.isDirectory() ?? false
export const realPath = (path: string): string => (statOrNull(path) ? realpathSync.native(path) : path)

export function namesIn(folder: string): string[] {
  try {
    return isFolder(folder) ? readdirSync(folder).sort() : []
  } catch {
    return []
  }
}

/** Null when there is no such file. Only regular files are opened: reading a pipe would never end. */
export function readSmallFile(path: string, limit: number = LIMITS.configBytes): Buffer | null {
  try {
    const stats = statSync(path)
    if (!stats.isFile()) throw new UserError(`${path} is not a regular file, so it was not read.`)
    if (stats.size > limit) throw new UserError(`${path} is larger than ${limit / 1024 / 1024} MB, so it was not read.`)
    return readFileSync(path)
  } catch (error) {
    if (isMissing(error)) return null
    throw error
  }
}

/** For files that only give hints: one that is missing or unreadable is empty. */
export function readHint(path: string, limit?: number): string {
  try {
    return readText(path, limit) ?? ''
  } catch {
    return ''
  }
}

export const readJson = (path: string): Loose => parseObject(readHint(path)) ?? {}

export function readText(path: string, limit?: number): string | null {
  const bytes = readSmallFile(path, limit)
  return bytes && decode(bytes)
}
