// The example plugins against the programs that people use today. Both need to be on PATH.
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { outputOf } from '../lib/processes.mjs'
import { dshBin, inRepository, ours, scratch, verify } from '../lib/shared.mjs'

const FILES = 200_000
const TREE = 'many-files'

/** Made by the first contender to ask, since they take turns. */
function growTree() {
  if (existsSync(join(scratch, TREE))) return
  for (let n = 0; n < FILES; n++) {
    const folder = join(scratch, TREE, `a${Math.floor(n / 2000)}`, `b${Math.floor(n / 20)}`)
    if (n % 20 === 0) mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, `file-${n}.${['ts', 'md', 'json'][n % 3]}`), '')
  }
}

const counting = (prepare) => async () => {
  growTree()
  const count = await prepare()
  return async () => {
    const got = await count()
    verify(got === FILES, got)
  }
}
const call = async (args, options) =>
  JSON.parse(await outputOf(process.execPath, [dshBin, 'call', ...args, '--json'], options)).value

// The TypeScript sources that the peers ship: a large tree of real code that nobody here has tuned to.
const SOURCES = ['openai/src', 'ai/src', 'zod/src']
function copySources() {
  for (const source of SOURCES)
    cpSync(inRepository(`bench/peers/node_modules/${source}`), join(scratch, 'sources', source), { recursive: true })
}
const reporting = (name, total) => async () => {
  copySources()
  const { code, comment, blank } = await total()
  console.log(`${name} counts ${code} lines of code, ${comment} of comments and ${blank} blank`)
  return async () => verify((await total()).code === code, code)
}

export default [
  {
    title: 'Counting 200,000 files',
    metrics: ['wall'],
    contenders: {
      'find -type f': counting(() => async () => Number(await outputOf('sh', ['-c', `find ${TREE} -type f | wc -l`]))),
      file_count: counting(async () => {
        const { tools } = await (await ours('apps/cli')).createDsh({ roots: [scratch] })
        return async () => (await tools.execute('file_count', { path: TREE, recursive: true })).count
      }),
      'dsh call file_count': counting(
        () => async () => (await call(['file_count', `path=${TREE}`, 'recursive=true'])).count,
      ),
    },
  },
  {
    title: 'Counting lines of TypeScript',
    metrics: ['wall'],
    rounds: 5,
    warmUps: 1,
    contenders: {
      'dsh call code_stats': reporting('code_stats', () =>
        call(['code_stats', 'path=sources', 'languages=TypeScript']).then(({ total }) => total),
      ),
      cloc: reporting(
        'cloc',
        async () =>
          JSON.parse(await outputOf('cloc', ['--json', '--skip-uniqueness', '--include-lang=TypeScript', 'sources']))
            .SUM,
      ),
    },
  },
]
