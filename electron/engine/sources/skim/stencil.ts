import { isObject } from '../values.ts'
import { innerShape, type Shape } from '../skim/shape.ts'
import { Spelling } from '../skim/spelling.ts'

/** A number, and the text that leads up to it. */
interface Hole {
  before: Spelling
  /** Null for a number that is not wanted. */
  owner: Record<string, unknown> | null
  name: string
  number: number
}

const ZERO = 48
const NINE = 57
/** Up to here a number is exact. */
const MOST_DIGITS = 15
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|(-?\d[\d.eE+-]*)/g

/** The text of an object with holes for its numbers. Text that fits it is read without looking at any key. */
export class Stencil {
  /** The wanted keys of the text that last fitted. It is one object, changed in place. */
  readonly value: unknown
  private readonly holes: Hole[] = []
  private readonly ending: Spelling

  /** Throws unless `text` is JSON. */
  constructor(text: string, shape: Shape) {
    let from = 0
    // With each number replaced by the index of its hole, parsing shows which key each hole belongs to.
    const indexed = text.replace(STRING_OR_NUMBER, (token, number: string | undefined, at: number) => {
      if (number === undefined) return token
      const before = Spelling.of(text.slice(from, at))
      from = at + token.length
      return String(this.holes.push({ before, owner: null, name: '', number: -1 }) - 1)
    })
    this.ending = Spelling.of(text.slice(from))
    this.value = this.wantedOf(JSON.parse(indexed), shape)
  }

  private wantedOf(value: unknown, shape: Shape): unknown {
    if (Array.isArray(value)) return value.map((item) => (isObject(item) ? this.wantedOf(item, shape) : null))
    if (!isObject(value)) return value
    const owner = shape.blank()
    for (const name of Object.keys(owner)) {
      const inner = value[name]
      if (typeof inner === 'number') Object.assign(this.holes[inner]!, { owner, name })
      else owner[name] = this.wantedOf(inner, innerShape(shape, name))
    }
    return owner
  }

  /** Returns the offset after the object at `at`, or -1 if it does not fit. Only plain whole numbers fill a hole. */
  fill(view: DataView, at: number, limit: number): number {
    const { holes, ending } = this
    for (let index = 0; index < holes.length; index += 1) {
      const hole = holes[index]!
      if (!hole.before.standsAt(view, at, limit)) return -1
      const from = (at += hole.before.length)
      let number = 0
      for (let byte = view.getUint8(at); byte >= ZERO && byte <= NINE; byte = view.getUint8(++at))
        number = number * 10 + byte - ZERO
      if (at === from || at - from > MOST_DIGITS) return -1
      if (hole.owner !== null && number !== hole.number) hole.owner[hole.name] = hole.number = number
    }
    return ending.standsAt(view, at, limit) ? at + ending.length : -1
  }
}
