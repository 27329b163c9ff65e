import { budgetKey, type Budget } from '../../shared/contract/plan.ts'
import { readCap } from '../../shared/typed-numbers.ts'
import { save } from '../state/preferences.ts'
import type { Field, Values } from './form-dialog.tsx'

export const CAP_FIELDS: Field[] = [
  { name: 'cap', label: 'Cap', type: 'number', isHalf: true },
  {
    name: 'unit',
    label: 'In',
    choices: [
      ['usd', 'Dollars'],
      ['percent', 'Percent of the weekly limit'],
    ],
    isHalf: true,
  },
]

export function saveBudget(
  { cap = '', unit }: Values,
  what: Pick<Budget, 'scope' | 'target'>,
  done: string,
): Promise<void> {
  const value: Budget = { ...what, unit: unit as Budget['unit'], cap: readCap(cap) }
  return save({ kind: 'budget', key: budgetKey(value), value }, done)
}
