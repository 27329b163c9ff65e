import { stringify } from 'yaml'
import { UserError } from '../../../shared/errors.ts'
import { fieldsOf, readFrontmatter } from '../sources/config/frontmatter.ts'
import { readExactly, type FileEdit } from './edits.ts'

/** Sets frontmatter keys line by line, so that comments, order and line endings stay. Null removes a key. */
export function editAgentFile(path: string, values: Record<string, string | number | null>): FileEdit {
  const before = readExactly(path)
  const edit: FileEdit = { path, before, after: before ?? '', changes: [] }
  for (const [key, value] of Object.entries(values)) {
    const frontmatter = readFrontmatter(edit.after.replace(/^\uFEFF/, ''))
    if (!frontmatter) throw new UserError(`${path} has no frontmatter that can be read, so it was left alone.`)
    const fields = fieldsOf(frontmatter)
    const field = fields.findLast((one) => one.key === key)
    const lines = edit.after.split('\n')
    const ending = lines[0]!.endsWith('\r') ? '\r' : ''
    const comment = (field && /\s#.*/.exec(lines[field.line - 1]!)?.[0]) ?? ''
    const written =
      value === null
        ? []
        : [`${key}: ${stringify(value, { lineWidth: 0, blockQuote: false }).trim()}${comment}${ending}`]
    if (field) lines.splice(field.line - 1, Math.max(1, field.lastLine - field.line + 1), ...written)
    else lines.splice(frontmatter.yaml.split('\n').length, 0, ...written)
    edit.after = lines.join('\n')
    edit.changes.push({
      key,
      from: field ? String(field.value ?? '') : null,
      to: value === null ? null : String(value),
    })
  }
  return edit
}
