import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser'

const endOf = ({ offset, length }: Node): number => offset + length

/**
 * A JSON object's text with one key set, or with `undefined` removed. jsonc-parser's own `modify` would also lay out
 * the neighbouring key afresh.
 */
export function withKey(text: string, keys: string[], value: unknown): string {
  const tree = parseTree(text)!
  const node = findNodeAtLocation(tree, keys)
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const lineAt = (depth: number): string => (text.includes('\r\n') ? '\r\n' : '\n') + indent.repeat(depth)
  const replace = (from: number, to: number, by = ''): string => text.slice(0, from) + by + text.slice(to)
  const [parentKeys, key] = [keys.slice(0, -1), keys.at(-1)!]
  const parent = findNodeAtLocation(tree, parentKeys)
  if (parent?.type !== 'object') return value === undefined ? text : withKey(text, parentKeys, { [key]: value })
  const siblings = parent.children!
  const fill = (by: string): string => replace(parent.offset + 1, endOf(parent) - 1, by)

  if (value === undefined) {
    if (!node) return text
    const index = siblings.indexOf(node.parent!)
    const [previous, next] = [siblings[index - 1], siblings[index + 1]]
    if (previous) return replace(endOf(previous), endOf(node))
    return next ? replace(node.parent!.offset, next.offset) : fill('')
  }
  const written = JSON.stringify(value, null, indent).replaceAll('\n', lineAt(keys.length))
  if (node) return replace(node.offset, endOf(node), written)
  const entry = `${lineAt(keys.length)}${JSON.stringify(key)}: ${written}`
  const last = siblings.at(-1)
  return last ? replace(endOf(last), endOf(last), `,${entry}`) : fill(entry + lineAt(parentKeys.length))
}
