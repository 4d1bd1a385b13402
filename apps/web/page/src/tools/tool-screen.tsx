import { useSignal } from '@preact/signals'
import { FlaskConical, Puzzle, Wrench } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'
import type { CallDetail, ToolView } from '../../../src/protocol.ts'
import { CallLine } from '../calls/call-list.tsx'
import { CallReport, CallStatus, RunAgainButton } from '../calls/outcome.tsx'
import { act } from '../data/api.ts'
import { useDraft } from '../data/drafts.ts'
import { listen } from '../data/feed.ts'
import { type Fetched, useCall, useFetched } from '../data/hooks.ts'
import { hrefOf, navigate, route } from '../data/router.ts'
import { calls, toolMode, tools } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { RunAsField } from '../shell/run-as-field.tsx'
import { Screen } from '../shell/screen.tsx'
import { Code } from '../ui/code.tsx'
import { Badge, Empty, Fold, Growing } from '../ui/controls.tsx'
import { clock } from '../ui/format.ts'
import { toJson } from '../ui/json.ts'
import { ArgumentsForm, argumentsIn } from './arguments-form.tsx'

export function ToolScreen({ name }: { name: string }): JSX.Element {
  const tool = tools.value?.find((each) => each.name === name)
  // A tool is gone for a moment while its plugin reloads. The workbench only hides, so that it hears of the reload.
  const known = useRef(tool)
  known.current = tool ?? known.current
  const lead = tool && (
    <>
      {tool.title && !tool.description.startsWith(tool.title) && <strong>{tool.title} · </strong>}
      {tool.description}
    </>
  )
  return (
    <Screen title={name} parent={['/', t.tools]} lead={lead} isWide>
      <div class="facts">
        {tool && <Facts tool={tool} />}
        <span class="spacer" />
        <RunAsField />
      </div>
      {known.current && <Workbench tool={known.current} isGone={!tool} />}
      {!tool && tools.value && (
        <Empty icon={Wrench} title={t.noSuchTool(name)}>
          {t.noSuchToolLead}
        </Empty>
      )}
    </Screen>
  )
}

const Facts = ({ tool }: { tool: ToolView }): JSX.Element => (
  <>
    <a class="badge" href="/plugins" title={t.plugin}>
      <Puzzle />
      {tool.plugin}
    </a>
    <span class="badge" title={t.tokensHint}>
      {t.tokens(tool.tokens)}
    </span>
    {tool.replaces && <Badge tone="warn">{t.replaces(tool.replaces)}</Badge>}
    {tool.traits.map((trait) => (
      <Badge key={trait} tone={trait === 'needsApproval' ? 'warn' : 'plain'}>
        {t.traits[trait]}
      </Badge>
    ))}
  </>
)

function Workbench({ tool, isGone }: { tool: ToolView; isGone: boolean }): JSX.Element | null {
  const { name } = tool
  const [draft, setDraft] = useDraft(`tool:${name}`)
  const selected = route.value.query.get('call') ?? undefined
  const select = (id: string): void => navigate(`${hrefOf('tools', name)}?call=${id}`, { replace: true })
  const shown = useCall(selected)
  const [ranHere, setRanHere] = useState<string[]>([])
  const run = async (text: string): Promise<void> => {
    const started = await act<{ id: string }>('POST', '/calls', { name, arguments: text })
    if (!started || route.value.subject !== name) return
    setRanHere((ids) => [...ids, started.id])
    select(started.id)
  }
  const runsOnSave = useSignal(false)
  useLayoutEffect(() =>
    listen((change) => {
      if (change.type === 'reloaded' && change.plugin === tool.plugin && runsOnSave.value)
        void run(argumentsIn(draft, tool))
    }),
  )
  const recall = (id: string): void => {
    setRanHere([])
    select(id)
  }
  if (isGone) return null
  return (
    <div class="workbench">
      <div class="column">
        <ArgumentsForm
          tool={tool}
          draft={draft}
          call={shown.data}
          onDraft={setDraft}
          onRun={run}
          runsOnSave={runsOnSave}
        />
        <RecentCalls name={name} selected={selected} onSelect={recall} />
      </div>
      <div class="column">
        <OutcomePanel id={selected} {...shown} ranHere={ranHere} />
        <SchemaPanel tool={tool} />
      </div>
    </div>
  )
}

interface OutcomeProps extends Fetched<CallDetail> {
  id: string | undefined
  /** The calls that the form has just made. Any other is shown with its arguments, since the form does not hold them. */
  ranHere: string[]
}

function OutcomePanel({ id, data, error, ranHere }: OutcomeProps): JSX.Element {
  // The last outcome stays until the next has arrived, so that the page does not flicker between runs.
  const last = useRef<CallDetail | undefined>(undefined)
  last.current = id && !error ? (data ?? last.current) : undefined
  const call = last.current
  const isRecalled = call !== undefined && !ranHere.includes(call.id)
  const head = useRef<HTMLDivElement>(null)
  useEffect(() => {
    // The form scrolls to a wrong field itself.
    if (data?.id && !document.querySelector('.workbench .wrong')) head.current?.scrollIntoView({ block: 'nearest' })
  }, [data?.id])
  return (
    <section class="panel outcome" aria-label={t.outcome}>
      <div class="panel-head" ref={head}>
        <h2>{t.outcome}</h2>
        {isRecalled && <RunAgainButton name={call.name} args={call.given} />}
        <span class="spacer" />
        {call && <CallStatus call={call} />}
      </div>
      <div class="panel-body">
        {call ? (
          <CallReport call={call} withArguments={isRecalled} />
        ) : (
          <Empty icon={FlaskConical} title={error ? t.callGone : t.noOutcome} />
        )}
      </div>
    </section>
  )
}

function RecentCalls(props: { name: string; selected?: string; onSelect(id: string): void }): JSX.Element | null {
  const recent = [...calls.value.values()].filter(({ name }) => name === props.name).reverse()
  if (!recent.length) return null
  return (
    <section class="recent" aria-label={t.recentCalls}>
      <h2 class="caption">{t.recentCalls}</h2>
      <Growing items={recent} step={8}>
        {(shown) => (
          <ul class="rows">
            {shown.map((call) => (
              <li key={call.id}>
                <button
                  type="button"
                  class="call-line"
                  title={`${t.callers[call.caller]} · ${clock(call.startedAt)}`}
                  aria-current={call.id === props.selected}
                  onClick={() => props.onSelect(call.id)}
                >
                  <CallLine call={call} isNamed={false} />
                </button>
              </li>
            ))}
          </ul>
        )}
      </Growing>
    </section>
  )
}

function SchemaPanel({ tool }: { tool: ToolView }): JSX.Element {
  const path = `/schemas?tool=${encodeURIComponent(tool.name)}`
  const { wire: schema, output } = useFetched<{ wire: unknown; output?: unknown }>(path, tool.revision).data ?? {}
  const mode = toolMode.value
  return (
    <section class="schemas" aria-label={t.schema}>
      {schema !== undefined && (
        <Code label={t.schema} language="json" text={toJson(schema)}>
          {(mode === 'code' || mode === 'search') && t.modeNote[mode]}
        </Code>
      )}
      {output !== undefined && (
        <Fold summary={t.outputSchema}>
          <Code language="json" text={toJson(output)} />
        </Fold>
      )}
    </section>
  )
}
