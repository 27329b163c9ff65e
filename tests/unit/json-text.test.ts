import { expect, test } from 'vitest'
import { withKey } from '../../electron/engine/user-files/json-text.ts'

test.each([
  ['{}', 'a.b', 1, '{\n  "a": {\n    "b": 1\n  }\n}'],
  ['{\r\n\t"a": [1, 2]\r\n}', 'b', 'x', '{\r\n\t"a": [1, 2],\r\n\t"b": "x"\r\n}'],
  ['{"a": null}', 'a.b', 1, '{"a": {\n    "b": 1\n  }}'],
  ['{"a": {"b": 1, "c": 2}}', 'a.b', '$&', '{"a": {"b": "$&", "c": 2}}'],
  ['{\n  "a": 1,\n  "b": [2]\n}', 'a', undefined, '{\n  "b": [2]\n}'],
  ['{"a": 1, "b": 2, "c": 3}', 'b', undefined, '{"a": 1, "c": 3}'],
  ['{ "a": 1 }', 'a', undefined, '{}'],
  ['{"a": 1}', 'b.c', undefined, '{"a": 1}'],
])('%j with %s set to %j', (text, path, value, after) => {
  expect(withKey(text, path.split('.'), value)).toBe(after)
})
