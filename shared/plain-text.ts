// oxlint-disable-next-line no-control-regex -- terminal escapes are what it removes
const TERMINAL_ESCAPE = /\u001b(?:\[[0-9:;<=>?]{0,64}[ -/]{0,4}[@-~]|\][^\u0007\u001b]{0,2048}(?:\u0007|\u001b\\))/g
export const stripEscapes = (text: string): string => text.replace(TERMINAL_ESCAPE, '')

/** One line that cannot drive a terminal or reorder the text around it. */
export const plainText = (text: string): string =>
  stripEscapes(text).replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ')

/** A spreadsheet runs text that starts like a formula, and one set to another separator splits cells at `;` too. */
export const spreadsheetText = (text: string): string =>
  plainText(text)
    .trim()
    .replace(/(^|[,;] {0,9})("?[=+\-@＝＋－＠])/g, "$1'$2")

/** JSON leaves these controls as they are, and a terminal would obey them. */
export const toSafeJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
