import { isDeepStrictEqual } from 'node:util'
import { UserError } from '../../../shared/errors.ts'
import { asObject, parseObject, type Loose } from '../sources/values.ts'
import { readExactly, type FileEdit } from './edits.ts'
import { withKey } from './json-text.ts'

const shown = (value: unknown): string | null =>
  value === undefined ? null : typeof value === 'string' ? value : JSON.stringify(value)

const valueAt = (json: unknown, keys: string[]): unknown => keys.reduce((value, key) => asObject(value)[key], json)

/** A JSON file of the user's, edited key by key so that the rest of its text stays as it is. */
export class JsonFile implements FileEdit {
  readonly path: string
  readonly before: string | null
  readonly changes: FileEdit['changes'] = []
  private readonly json: Loose
  private readonly mark: string
  private text: string

  constructor(path: string) {
    this.path = path
    this.before = readExactly(path)
    this.mark = this.before?.startsWith('\uFEFF') ? '\uFEFF' : ''
    this.text = this.before?.trim() ? this.before.slice(this.mark.length) : '{}\n'
    const json = parseObject(this.text)
    if (!json)
      throw new UserError(`${path} is not a valid JSON object, so it was left alone. Correct it and try again.`)
    this.json = json
  }

  get after(): string {
    return this.mark + this.text
  }

  /** The edit, if any key changed. */
  get edits(): FileEdit[] {
    const { path, before, after, changes } = this
    return changes.length > 0 ? [{ path, before, after, changes }] : []
  }

  get(...keys: string[]): unknown {
    return valueAt(this.json, keys)
  }

  /** `undefined` removes the key. */
  set(keys: string[], value: unknown): void {
    const old = this.get(...keys)
    if (isDeepStrictEqual(old, value)) return
    try {
      this.text = withKey(this.text, keys, value)
    } catch (error) {
      if (!(error instanceof RangeError)) throw error
      throw new UserError(`${this.path} is nested too deeply to edit, so it was left alone. Flatten it and try again.`)
    }
    if (!isDeepStrictEqual(valueAt(parseObject(this.text), keys), value))
      throw new UserError(`${this.path} sets ${keys.join('.')} more than once, so it was left alone. Remove one.`)
    this.changes.push({ key: keys.join('.'), from: shown(old), to: shown(value) })
  }
}
