import { Play, Square, Target } from 'lucide-preact'
import type { JSX } from 'preact'
import { useEffect, useMemo, useState } from 'preact/hooks'
import type { CaseSource, CasesView, RunView } from '../../../src/evals/protocol.ts'
import { ProgressView } from '../calls/cards.tsx'
import { act } from '../data/api.ts'
import { useFetched } from '../data/hooks.ts'
import { model, tools } from '../data/store.ts'
import { t } from '../i18n/index.ts'
import { RunAsField } from '../shell/run-as-field.tsx'
import { Screen } from '../shell/screen.tsx'
import { Empty, Segmented } from '../ui/controls.tsx'
import { Problem } from '../ui/problem.tsx'
import { CaseList } from './case-list.tsx'
import { Report } from './report.tsx'
import { words } from './words.ts'

const POLL_MS = 300
const REPEATS = ['1', '3', '5', '10']

export function EvalsScreen(): JSX.Element {
  const [looks, setLooks] = useState(0)
  const lookAgain = (): void => setLooks((count) => count + 1)
  const run = useFetched<RunView>('/evals/run', looks).data
  const { data: known, error } = useFetched<CasesView>('/evals/cases', useCasesRevision(run?.progress !== undefined))
  const [picked, setPicked] = useState<CaseSource>()
  const [repeat, setRepeat] = useState('1')
  useEffect(() => {
    const timer = run?.progress && setTimeout(lookAgain, POLL_MS)
    return () => clearTimeout(timer)
  }, [run])

  const source = picked ?? run?.source ?? (known?.file ? 'file' : 'examples')
  const cases = (source === 'file' ? known?.file?.cases : known?.examples) ?? []
  const problem = source === 'file' && known?.file?.problem
  const shown = run?.source === source ? run : undefined
  const start = (): unknown => act('POST', '/evals/run', { source, repeat: Number(repeat) }).then(lookAgain)
  return (
    <Screen title={t.evals} lead={words.lead}>
      <div class="toolbar">
        {known?.file && (
          <Segmented
            label={words.source}
            value={source}
            options={[
              ['file', known.file.name],
              ['examples', words.examples],
            ]}
            onChange={setPicked}
          />
        )}
        <Segmented
          label={words.repeat}
          value={repeat}
          options={REPEATS.map((count) => [count, `×${count}`])}
          onChange={setRepeat}
        />
        {run?.progress ? (
          <button type="button" class="button" onClick={() => act('DELETE', '/evals/run')}>
            <Square />
            {t.stop}
          </button>
        ) : (
          <button type="button" class="button primary" disabled={!cases.length || !model.value.ready} onClick={start}>
            <Play />
            {t.run}
          </button>
        )}
        {!model.value.ready && <a href="/settings">{words.needsModel}</a>}
        <span class="spacer" />
        <RunAsField />
      </div>
      <Problem role="alert" problem={error ?? (problem ? { message: problem, code: 'BAD_CASES' } : shown?.error)} />
      {run?.progress && <ProgressView progress={{ current: run.progress.done, total: run.progress.total }} />}
      {shown?.report ? (
        <Report report={shown.report} />
      ) : cases.length ? (
        <CaseList cases={cases} />
      ) : (
        known &&
        !problem && (
          <Empty icon={Target} title={words.noCases}>
            {source === 'file' ? words.noFileCases : words.noExamples}
          </Empty>
        )
      )}
    </Screen>
  )
}

/** Changes with the tools, as a run starts or ends, and when the person comes back from editing the file. */
function useCasesRevision(isRunning: boolean): unknown {
  const [visits, setVisits] = useState(0)
  useEffect(() => {
    const visit = (): void => setVisits((count) => count + 1)
    addEventListener('focus', visit)
    return () => removeEventListener('focus', visit)
  }, [])
  return useMemo(() => ({}), [visits, tools.value, isRunning])
}
