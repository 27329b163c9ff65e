export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length)

/** Some bytes of JSON, kept as numbers so that they can be compared several at a time. */
export class Spelling {
  readonly length: number
  /** The first four bytes and the last four; of a shorter run, all of it. */
  private readonly head: number
  private readonly tail: number
  /** The rest, eight to a number. Different text never makes equal numbers: only zero has two forms, both of NULs. */
  private readonly middle: number[] = []

  constructor(view: DataView, from: number, to: number) {
    const length = (this.length = to - from)
    this.head = length < 4 ? shortRun(view, from, to) : view.getInt32(from, true)
    this.tail = length < 4 ? 0 : view.getInt32(to - 4, true)
    for (let at = from + 4; at < to - 4; at += 8) this.middle.push(view.getFloat64(Math.min(at, to - 8), true))
  }

  static of(text: string): Spelling {
    const bytes = Buffer.from(text)
    return new Spelling(viewOf(bytes), 0, bytes.length)
  }

  /** Whether these bytes are at `from`, and end by `limit`. */
  standsAt(view: DataView, from: number, limit: number): boolean {
    const to = from + this.length
    if (to > limit) return false
    if (this.length < 4) return shortRun(view, from, to) === this.head
    if (view.getInt32(from, true) !== this.head || view.getInt32(to - 4, true) !== this.tail) return false
    const { middle } = this
    for (let index = 0, at = from + 4; at < to - 4; index += 1, at += 8) {
      if (view.getFloat64(Math.min(at, to - 8), true) !== middle[index]) return false
    }
    return true
  }
}

function shortRun(view: DataView, from: number, to: number): number {
  let run = 0
  for (let at = from; at < to; at += 1) run = (run << 8) | view.getUint8(at)
  return run
}
