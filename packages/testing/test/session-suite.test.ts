import { join } from 'node:path'
import { FileSessions, MemorySessions } from '@x/sessions'
import { describe, it } from 'vitest'
import { sessionStoreSuite } from '../src/index.ts'

describe.each([
  ['memory', new MemorySessions()],
  ['files', new FileSessions(join(process.env.DSH_DATA_DIR, 'suite'))],
])('sessions in %s', (_, store) => {
  for (const { name, run } of sessionStoreSuite) it(name, () => run(store))
})
