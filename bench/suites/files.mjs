// The example plugins against the programs that people use today. Both need to be on PATH.
import { cpSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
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

/** Counts the TypeScript under some of the peers' folders: real code that nobody here has tuned to. */
function linesCase(title, folders) {
  const tree = `sources-${folders.length}`
  const contender = (name, total) => async () => {
    for (const folder of existsSync(join(scratch, tree)) ? [] : folders) {
      const filter = (path) => /\.ts$/.test(path) || statSync(path).isDirectory()
      cpSync(inRepository(`bench/peers/node_modules/${folder}`), join(scratch, tree, folder), {
        recursive: true,
        filter,
      })
    }
    const { code, comment, blank } = await total()
    console.log(`${name} counts ${code} lines of code, ${comment} of comments and ${blank} blank`)
    return async () => verify((await total()).code === code, code)
  }
  const cloc = async () =>
    JSON.parse(await outputOf('cloc', ['--json', '--skip-uniqueness', '--force-lang=TypeScript,ts', tree])).SUM
  const codeStats = async () => (await call(['code_stats', `path=${tree}`])).total
  const contenders = { 'dsh call code_stats': contender('code_stats', codeStats), cloc: contender('cloc', cloc) }
  return { title, contenders, metrics: ['wall'], rounds: 5, warmUps: 1 }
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
  linesCase('Counting lines, three source folders', ['openai/src', 'ai/src', 'zod/src']),
  linesCase('Counting lines, every peer and its dependencies', ['.']),
]
