import { SOURCE_NAMES } from '../../../../shared/contract/labels.ts'
import { isBefore, SINCE } from '../../../../shared/effort-resolver.ts'
import type { Level } from '../../../../shared/effort.ts'
import { modelName } from '../../../../shared/models.ts'
import type { HelperRecord } from '../digest/records.ts'
import type { Ruling } from './judge.ts'

function explainDoubt({ type }: HelperRecord, { definition }: Ruling, ran: Level | null): string {
  if (!type) return 'The log does not say what type of helper this was.'
  if (!definition) return `No definition of ${type} was found on this machine, so what it asked for is unknown.`
  const { effort, mistake } = definition.content
  const says = mistake ? `has "${mistake}", which is not valid` : effort ? `says ${effort}` : 'sets no level'
  return `Nothing proves what was asked of it at launch. Today's file ${says}${ran ? `; it ran at ${ran}` : ''}.`
}

function explainGap({ iteration, version, runs }: HelperRecord): string {
  if (iteration) return 'worca keeps no transcript, so this level is what it asked for, never a measurement.'
  if (runs.every(({ requests }) => requests === 0)) return 'None of its requests is on record.'
  if (isBefore(version, SINCE.effortLogged))
    return `Claude Code ${version} does not log effort; ${SINCE.effortLogged} and later do.`
  return 'Its requests were logged without a level.'
}

/** A ruling in a sentence or two. */
export function explainRuling(helper: HelperRecord, ruling: Ruling, ran: Level | null): string {
  const { status, configured, configuredBy, definition, cause } = ruling
  const model = modelName(helper.runs[0]!.model ?? 'The model')
  const source = configuredBy ? SOURCE_NAMES[configuredBy] : ''
  const asked = `It was set to ${configured} by ${source}`
  switch (status) {
    case 'applied':
      return `${asked}, and ran at ${ran}.`
    case 'clamped':
      return `${asked}. ${model} has no ${configured}, so it ran at ${ran}.`
    case 'unsupported':
      return `${asked}, but ${model} takes no effort level.`
    case 'overridden':
      return `${asked}, but ${ran ? `ran at ${ran}` : 'no level was sent'}. ${cause?.evidence ?? 'The cause is not on record.'}`
    case 'misconfigured':
      return `Its definition has "${definition?.content.mistake}", which is not a valid effort${ran ? `, so it inherited ${ran}` : ''}.`
    case 'inherited':
      return `Nothing set a level for it.${ran ? ` It inherited ${ran}${source && ` from ${source}`}.` : ''}`
    case 'unrecorded':
      return explainGap(helper)
    case 'unsure':
      return explainDoubt(helper, ruling, ran)
  }
}
