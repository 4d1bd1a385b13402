import { exec, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, symlinkSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, it, onTestFinished } from 'vitest'
import { startPostgres } from '../packages/sessions-postgres/test/database.mjs'
import { startStandIn } from '../packages/stand-in/dist/index.js'
import { repository, workspace } from './cli.ts'
import { findProgram } from './programs.ts'
import { blockOf, samplesOf } from './samples.ts'

// pnpm links every package of the workspace, and every dependency, here.
const modules = join(repository, 'node_modules/.pnpm/node_modules')
const esbuild = createRequire(join(repository, 'packages/host/')).resolve('esbuild/bin/esbuild')

function project(page) {
  const made = workspace({ ...Object.fromEntries(samplesOf(page)), 'package.json': '{"type":"module"}' })
  symlinkSync(modules, join(made.dir, 'node_modules'), 'junction')
  return made
}

it.each(['hooks', 'service'])('prints what the guide to %s says', async (name) => {
  const page = `docs/guides/${name}.md`
  const options = { cwd: project(page).dir }
  await promisify(exec)(
    `node "${esbuild}" main.ts --bundle --packages=external --platform=node --format=esm --outfile=main.js`,
    options,
  )
  expect((await promisify(execFile)(process.execPath, ['main.js'], options)).stdout).toBe(blockOf(page, 'text output'))
})

it("runs the service guide's command", async () => {
  const page = 'docs/guides/service.md'
  const [, ...words] = blockOf(page, 'sh').trim().split(' ')
  expect((await project(page).dsh(words)).stdout).toBe('["买茶"]\n')
})

it.skipIf(!findProgram('initdb'))(
  'deploys the web backend as two processes, and restarts one between an ask and its answer',
  async () => {
    const { dir } = project('docs/guides/web-backend.md')
    await promisify(exec)(blockOf('docs/guides/deploy.md', 'sh').replace('npx esbuild', `node "${esbuild}"`), {
      cwd: dir,
    })
    rmSync(join(dir, 'node_modules'))
    const postgres = await startPostgres()
    onTestFinished(() => postgres.close())
    const model = await startStandIn(({ messages }) => {
      const { role, content } = messages.at(-1)
      return role === 'tool' ? content : { calls: [JSON.parse(content)] }
    })
    onTestFinished(() => model.close())
    const env = { ...model.env, DATABASE_URL: await postgres.newDatabase(), PORT: '0' }

    async function startServer() {
      const child = spawn(process.execPath, ['server.mjs'], { cwd: dir, env, stdio: ['ignore', 'pipe', 'inherit'] })
      onTestFinished(() => child.kill('SIGKILL'))
      const url = String(await once(child.stdout, 'data')).trim()
      const send = (user, path, body) =>
        fetch(url + path, { method: body === undefined ? 'GET' : 'POST', headers: { 'x-user': user }, body })
      return { child, send, json: async (...all) => (await send(...all)).json() }
    }
    const [first, second] = await Promise.all([startServer(), startServer()])
    expect((await first.json('bo', '/chat', '{"name":"my_orders","arguments":{}}')).text).toBe(
      '[{"id":8,"customer":"bo","item":"茶杯"}]',
    )
    expect((await first.json('ada', '/chat', '{"name":"refund","arguments":{"id":7}}')).reason).toBe(
      'awaiting-approval',
    )
    first.child.kill('SIGTERM')
    expect(await once(first.child, 'exit')).toEqual([0, null])

    const [ask] = await second.json('manager', '/asks')
    expect([
      (await second.send('ada', '/asks')).status,
      (await second.send('ada', `/asks/${ask.id}`, '')).status,
    ]).toEqual([403, 403])
    expect(await second.json('manager', `/asks/${ask.id}`, '')).toEqual({
      text: 'Refunded the Teapot.',
      reason: 'stop',
    })
    expect((await second.send('manager', `/asks/${ask.id}`, '')).status).toBe(404)
  },
)
