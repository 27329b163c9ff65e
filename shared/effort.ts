export const LEVELS = ['low', 'medium', 'high', 'xhigh', 'max'] as const
export type Level = (typeof LEVELS)[number]

/** The levels that a model accepts, lowest first. Empty for a model that takes no effort. */
export type Ladder = readonly Level[]

const isLevel = (value: unknown): value is Level => LEVELS.includes(value as Level)
export const asLevel = (value: unknown): Level | null => (isLevel(value) ? value : null)
export const rank = (level: Level): number => LEVELS.indexOf(level)

/** A level as Claude Code reads it from frontmatter and variables: any letter case, and `med` for medium. */
export function readLevel(text: string): Level | null {
  const word = text.trim().toLowerCase()
  return word === 'med' ? 'medium' : asLevel(word)
}

/** The rung that stands for `level` on a ladder. A level collapses down; a cap rounds up. */
export function fitToLadder(level: Level, ladder: Ladder, direction: 'down' | 'up' = 'down'): Level | null {
  const fitted =
    direction === 'down'
      ? (ladder.findLast((rung) => rank(rung) <= rank(level)) ?? ladder[0])
      : (ladder.find((rung) => rank(rung) >= rank(level)) ?? ladder.at(-1))
  return fitted ?? null
}

/** How many of the ladder's rungs lie between two levels; negative for a step down. */
export function rungsBetween(from: Level, to: Level, ladder: Ladder): number {
  const height = (level: Level): number => ladder.filter((rung) => rank(rung) <= rank(level)).length
  return height(to) - height(from)
}
