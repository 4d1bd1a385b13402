import { existsSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import { messageOf } from '@x/dsh-tools'
import type { EvalCase } from '@x/evals'
import { Hono } from 'hono/tiny'
import { Body, refuse, userOf } from '../http.ts'
import type { LiveState } from '../live-state.ts'
import type { CasesView, CaseView, SavedCase } from './protocol.ts'
import { EvalRuns } from './runs.ts'
import { caseOfTurn } from './turn-case.ts'

const viewOf = ({ ask, calls }: EvalCase): CaseView => ({ ask, calls })

export function evalRoutes(ctx: Context, { calls, defaultUser }: LiveState, file: string | undefined): Hono {
  const runs = new EvalRuns(ctx)
  const app = new Hono()

  app.get('/cases', async (c) => {
    const { exampleCases } = await import('@x/evals')
    const examples = exampleCases(ctx, userOf(c, defaultUser)).map(viewOf)
    return Response.json({ file: file ? await fileView(file) : undefined, examples } satisfies CasesView)
  })

  app.post('/cases', async (c) => {
    const body = await Body.of(c)
    const [session, { seq }] = [body.text('session'), body.fields]
    if (typeof seq !== 'number') refuse(400, '"seq" must be the number of a record of the turn.')
    const log =
      (await ctx.get('agents')?.sessions.read(session)) ??
      refuse(404, `There is no session "${session}".`, 'NO_SESSION')
    const user = userOf(c, defaultUser)
    const { made, isFollowUp } = await caseOfTurn(log.records, seq, {
      tool: (name) => ctx.get('tools')?.get(name, { user }),
      call: (callId) => calls.find(session, callId),
    })
    const { appendCase, formatCase } = await import('@x/evals')
    if (file) await appendCase(file, made).catch((error) => refuse(400, messageOf(error)))
    return c.json({ yaml: await formatCase(made), file, isFollowUp } satisfies SavedCase)
  })

  app.get('/run', () => Response.json(runs.view))

  app.post('/run', async (c) => {
    const { source, repeat = 1 } = (await Body.of(c)).fields
    if (source !== 'examples' && !(source === 'file' && file))
      refuse(400, '"source" is "examples", or "file" if dsh web was given --cases.')
    if (!Number.isInteger(repeat)) refuse(400, '"repeat" must be a whole number.')
    runs.start(source, {
      cases: source === 'file' ? file : undefined,
      repeat: repeat as number,
      user: userOf(c, defaultUser),
    })
    return Response.json(runs.view)
  })

  app.delete('/run', (c) => {
    runs.stop()
    return c.json({})
  })
  return app
}

/** A file that is not there yet is made by the first case that is saved. */
async function fileView(name: string): Promise<CasesView['file']> {
  const { readCases } = await import('@x/evals')
  try {
    return { name, cases: existsSync(name) ? (await readCases(name)).map(viewOf) : [] }
  } catch (error) {
    return { name, cases: [], problem: messageOf(error) }
  }
}
