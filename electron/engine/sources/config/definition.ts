import { readLevel } from '../../../../shared/effort.ts'
import type { Definition } from '../../facts.ts'
import { asCount, asName, clip } from '../values.ts'
import { fieldsOf, readFrontmatter, type Field } from './frontmatter.ts'

/** `effortLevel`, `Effort`, `reasoning_effort`, `efort`: meant as the effort key, and ignored. */
const looksLikeEffortKey = (key: string): boolean =>
  /^(reasoning|thinking)?ef{1,3}(or|ro|o|r)t(level)?$/.test(key.toLowerCase().replace(/[_ -]/g, ''))

function effortOf(fields: Field[]): Pick<Definition, 'effort' | 'mistake' | 'line'> {
  const field = fields.findLast(({ key }) => key === 'effort') ?? fields.find(({ key }) => looksLikeEffortKey(key))
  if (!field) return { effort: null, mistake: null, line: null }
  const value = String(field.value ?? '')
  const effort = field.key !== 'effort' ? null : /^\d+$/.test(value) ? 'none' : readLevel(value)
  const isUsable = effort !== null && effort !== 'none'
  return { effort, mistake: isUsable ? null : clip(`${field.key}: ${value}`.trim()), line: field.line }
}

export interface DefinitionPlace extends Pick<Definition, 'kind' | 'scope'> {
  /** A skill's folder, or an agent's file less `.md`. */
  fallbackName: string
  /** "plugin:" or "plugin:subfolder:" for a plugin's agents. */
  prefix?: string
  inSkill?: boolean
}

export function readDefinition(
  text: string,
  { kind, scope, fallbackName, prefix = '', inSkill }: DefinitionPlace,
): Definition {
  const frontmatter = readFrontmatter(text)
  const fields = frontmatter ? fieldsOf(frontmatter) : []
  const valueOf = (name: string): unknown => fields.findLast(({ key }) => key === name)?.value
  const name = asName(valueOf('name'))
  const whyNotLoaded = (): Definition['notLoaded'] => {
    if (inSkill) return 'in-skill'
    if (kind === 'skill' || scope === 'plugin') return null
    if (!frontmatter) return 'no-frontmatter'
    return name && fields.some(({ key }) => key === 'description') ? null : 'no-name'
  }
  return {
    kind,
    scope,
    name: prefix + (name ?? fallbackName),
    ...effortOf(fields),
    model: asName(valueOf('model')),
    maxTurns: asCount(valueOf('maxTurns')) || null,
    forks: valueOf('context') === 'fork',
    notLoaded: whyNotLoaded(),
  }
}
