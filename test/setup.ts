import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll } from 'vitest'

// No test may see the developer's own keys, proxy or stored data.
for (const name of Object.keys(process.env)) {
  if (/^(DEEPSEEK_|DSH_|WECHAT_|(https?|all|no)_proxy$)/i.test(name)) delete process.env[name]
}
const dataDir = mkdtempSync(join(tmpdir(), 'dsh-test-'))
process.env.DSH_DATA_DIR = dataDir
afterAll(() => rmSync(dataDir, { recursive: true, force: true, maxRetries: 3 }))

fc.configureGlobal({ seed: 20270102 })
