import { UserError } from './errors.ts'

/** Takes a point or a comma for decimals, and so refuses 1.000 and 1,000: each is a thousand somewhere. */
export function readCap(typed: string): number {
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(typed))
    throw new UserError(`"${typed}" can be read in two ways. Leave out the thousands mark, or give two decimals.`)
  return Number(typed.replace(',', '.'))
}
