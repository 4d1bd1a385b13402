// pnpm bench [SUITE…] [--rounds N] [--only REGEX]
import { fork, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { cpus, tmpdir, totalmem } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { runSuite } from './lib/rounds.mjs'
import { inRepository } from './lib/shared.mjs'

const SUITES = [
  'call',
  'stream',
  'loop',
  'code-mode',
  'start-up',
  'mcp',
  'files',
  'scale',
  'openapi',
  'bridges',
  'queue',
  'sessions',
  'evals',
]
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string' }, only: { type: 'string' } },
})
const unknown = positionals.find((name) => !SUITES.includes(name))
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are: ${SUITES.join(', ')}.`)
if (Number.parseInt(process.versions.node, 10) < 24)
  console.log('Several peers need Node 24, and may fail to run here.')

function step(command, args, cwd) {
  const { status } = spawnSync(command, args, {
    cwd,
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32' && command === 'npx',
  })
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed.`)
}

if (!process.env.BENCH_SKIP_BUILD) step(process.execPath, [inRepository('scripts/build.mjs')])
for (const folder of ['bench/peers', 'bench/harness'].map(inRepository)) {
  const install = [
    '-y',
    'pnpm@10.34.11',
    'install',
    '--ignore-workspace',
    '--ignore-scripts',
    '--no-lockfile',
    '--config.node-linker=hoisted',
  ]
  if (!existsSync(join(folder, 'node_modules'))) step('npx', install, folder)
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'dsh-bench-')))
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }))
const server = fork(inRepository('bench/lib/model-server.mjs'))
const [port] = await once(server, 'message')

// Only what is listed here reaches a contender: no key, no proxy, and no peer's tracing.
const env = {
  PATH: process.env.PATH,
  HOME: scratch,
  DSH_HOME: join(scratch, 'harness'),
  DSH_DATA_DIR: join(scratch, 'data'),
  BENCH_SCRATCH: scratch,
  BENCH_BASELINE: process.env.BENCH_BASELINE && resolve(process.env.BENCH_BASELINE),
  BENCH_SERVER: `http://127.0.0.1:${port}`,
  DEEPSEEK_API_KEY: 'bench',
  DEEPSEEK_BASE_URL: `http://127.0.0.1:${port}/text/1`,
  NODE_ENV: 'production',
  NODE_NO_WARNINGS: '1',
  DSH_TELEMETRY_DISABLED: '1',
  OPENAI_AGENTS_DISABLE_TRACING: '1',
}

console.log(
  `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB`,
)
for (const name of positionals.length ? positionals : SUITES) {
  if (name === 'openapi') {
    // Only one file is needed of a package that unpacks to 400 MB.
    step('npm', ['pack', '--silent', '@octokit/openapi@24.0.0'], scratch)
    step('tar', ['xzf', 'octokit-openapi-24.0.0.tgz', 'package/generated/api.github.com.json'], scratch)
  }
  if (['queue', 'sessions', 'evals'].includes(name)) step(process.execPath, [inRepository(`bench/${name}.mjs`)])
  else if (
    !(await runSuite(name, { env, rounds: Number(values.rounds) || undefined, only: new RegExp(values.only ?? '') }))
  )
    process.exitCode = 1
}
server.kill()
