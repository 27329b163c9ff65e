const MEBIBYTE = 1024 * 1024

/** Each is well above what real use brings; docs/data-and-privacy.md says what happens past it. */
export const LIMITS = {
  lineBytes: 128 * MEBIBYTE,
  lineNesting: 500,
  folderDepth: 12,
  pastedBytes: 2 * MEBIBYTE,
  requestBytes: 8 * MEBIBYTE,
  configBytes: 4 * MEBIBYTE,
  frontmatterCharacters: 64_000,
  worcaStatusBytes: 64 * MEBIBYTE,
  keptCharacters: 200,
} as const
