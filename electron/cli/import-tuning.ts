import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8'

const LARGEST_BYTES = 16 * 1024 * 1024

// An import keeps every core busy and is soon over. So threads that help to collect garbage only wait for each other,
// and compiling less, and later, saves more than the best code would.
setFlagsFromString('--no-parallel-scavenge')
setFlagsFromString('--max-inlined-bytecode-size-cumulative=300')
setFlagsFromString('--invocation-count-for-turbofan=15000')
// Facts are dropped once stored. Left alone, V8 makes them in the old heap, and lets that grow fourfold.
setFlagsFromString('--no-allocation-site-pretenuring')
setFlagsFromString('--heap-growing-percent=50')

/**
 * Call now and then during an import. V8 would grow its young heap to 128 MB, which costs that memory and is no
 * faster. Its limit can be set only before Node starts, but its growth can be stopped at any time.
 */
export function capYoungHeap(): void {
  const size = getHeapSpaceStatistics().find(({ space_name: name }) => name === 'new_space')?.space_size ?? 0
  if (size >= LARGEST_BYTES) setFlagsFromString('--semi-space-growth-factor=1')
}
