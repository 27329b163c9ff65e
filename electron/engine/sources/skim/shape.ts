import { Spelling } from './spelling.ts'
import type { Stencil } from './stencil.ts'

/** A key that has been met in some object. Lines repeat their keys in order, so each remembers what came after it. */
export interface Key {
  name: string
  isWanted: boolean
  inner: Shape
  isLazy: boolean
  isType: boolean
  /** Of `"key":`. */
  spelling: Spelling
  /** The keys that have followed it, the latest first. */
  followers: Key[]
}

export interface Shape {
  blank: () => Record<string, unknown>
  inner: Record<string, Shape>
  lazy: string[]
  /** The latest first; null unless the shape is of counts. */
  stencils: Stencil[] | null
  keys: Map<string, Key>
  /** Stands before the object's first key. */
  start: Key
}

interface ShapeOptions {
  /** The shapes of the keys that hold objects or lists of them. */
  inner?: Shape['inner']
  /** Keys whose text is seldom needed, and comes as `LazyText`. Read them only through `asText` and its kin. */
  lazy?: string[]
  /** For objects that differ from line to line only in their numbers. Use such a shape in one place only. */
  isCounts?: boolean
}

/**
 * The keys to read from an object. `blank` returns them as a literal, so that every object of a shape has one layout,
 * which V8 reads fastest.
 */
export function shapeOf(blank: Shape['blank'], { inner = {}, lazy = [], isCounts }: ShapeOptions = {}): Shape {
  // V8 takes a field for a constant until it is first written, and then throws away the code that relied on that.
  const sample = blank()
  for (const name of Object.keys(sample)) sample[name] = 0
  const shape = { blank, inner, lazy, stencils: isCounts ? [] : null, keys: new Map() } as Shape
  shape.start = {
    name: '',
    isWanted: false,
    inner: shape,
    isLazy: false,
    isType: false,
    spelling: Spelling.of(''),
    followers: [],
  }
  return shape
}

const NO_KEYS = shapeOf(() => ({}))

export const innerShape = (shape: Shape, name: string): Shape => shape.inner[name] ?? NO_KEYS

export function keyOf(shape: Shape, written: string, spelling: Spelling): Key {
  const name = Object.keys(shape.blank()).find((wanted) => wanted === written) ?? ''
  const inner = innerShape(shape, name)
  return {
    name,
    isWanted: name !== '',
    inner,
    isLazy: shape.lazy.includes(name),
    isType: name === 'type',
    spelling,
    followers: [],
  }
}
