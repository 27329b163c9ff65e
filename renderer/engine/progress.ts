import type { EngineStatus } from '../../shared/contract/setup.ts'

export const importedShare = ({ progress }: EngineStatus): number | undefined =>
  progress ? progress.doneBytes / progress.totalBytes : undefined
