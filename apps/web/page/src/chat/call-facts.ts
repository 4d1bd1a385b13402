import type { SessionRecord } from '@x/agent'

export type RecordOf<T> = Extract<SessionRecord, { type: T }>

/** What a log says about each call. Any of it may be written long after the call's own step. */
interface CallFacts {
  /** By call id. */
  results: Map<string, RecordOf<'result'>>
  answers: Map<string, RecordOf<'answer'>>
  /** By job id. */
  jobs: Map<string, RecordOf<'job'>>
  jobReports: Map<string, RecordOf<'queued'>>
}

export function callFactsIn(records: readonly SessionRecord[]): CallFacts {
  const facts: CallFacts = { results: new Map(), answers: new Map(), jobs: new Map(), jobReports: new Map() }
  const callOfAsk = new Map<string, string>()
  for (const record of records) {
    if (record.type === 'result') facts.results.set(record.callId, record)
    else if (record.type === 'ask') callOfAsk.set(record.id, record.callId)
    else if (record.type === 'answer') facts.answers.set(callOfAsk.get(record.id) ?? '', record)
    else if (record.type === 'job') facts.jobs.set(record.id, record)
    else if (record.type === 'queued' && record.jobId) facts.jobReports.set(record.jobId, record)
  }
  return facts
}
