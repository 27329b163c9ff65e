/** Kept apart from the schemas, so that the command line can list them without loading a validator. */
export const HELPER_SORTS = [
  'started',
  'description',
  'project',
  'role',
  'model',
  'configured',
  'ran',
  'claimed',
  'status',
  'verdict',
  'tokens',
  'cost',
] as const
export type HelperSort = (typeof HELPER_SORTS)[number]

export const REPORT_FORMATS = ['md', 'html', 'csv', 'json'] as const
export type ReportFormat = (typeof REPORT_FORMATS)[number]
