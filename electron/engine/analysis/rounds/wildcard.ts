/** Whether `text` fits a pattern in which `*` stands for anything, in any letter case. It never backtracks. */
export function fitsPattern(pattern: string, text: string): boolean {
  const [first = '', ...rest] = pattern.normalize('NFC').toLowerCase().split('*')
  const subject = text.normalize('NFC').toLowerCase()
  const last = rest.pop()
  if (last === undefined) return subject === first
  if (!subject.startsWith(first)) return false
  let at = first.length
  for (const part of rest) {
    at = subject.indexOf(part, at)
    if (at < 0) return false
    at += part.length
  }
  return subject.length - last.length >= at && subject.endsWith(last)
}
