import { isRecord } from '@x/dsh-tools/internal'
import { DEFAULT_MODEL } from '../config.ts'
import { ModelError } from '../failure.ts'

export interface ListedModel {
  id: string
  /** In tokens, where the list gives it. */
  window?: number
}

const MAX_NAMED = 20

/** The models in an answer to `GET /models`, or `undefined` if it is no such list. */
export function modelsIn(answer: Record<string, unknown> | undefined): ListedModel[] | undefined {
  // Ollama's empty list is `null`.
  const list = answer?.data === null ? [] : answer?.data
  if (!Array.isArray(list)) return undefined
  return list.filter(isRecord).map(({ id, meta, max_model_len, context_length }) => ({
    id: String(id),
    window: Number((isRecord(meta) && meta.n_ctx) || max_model_len || context_length) || undefined,
  }))
}

/** The model to use when none is named: the only one, or the default of a gateway to DeepSeek. */
export const obviousModel = (ids: readonly string[]): string | undefined =>
  ids.length === 1 ? ids[0] : ids.find((id) => id === DEFAULT_MODEL)

export function choiceAdvice(ids: readonly string[] | undefined): string {
  if (!ids) return 'Set DSH_MODEL to a model that the server has.'
  if (!ids.length) return 'The server has no models. Download or load one first.'
  const more = ids.length > MAX_NAMED ? `, and ${ids.length - MAX_NAMED} more` : ''
  return `Set DSH_MODEL, or the model in \`dsh web\`, to one of the server's: ${ids.slice(0, MAX_NAMED).join(', ')}${more}.`
}

export function chooseModel(ids: readonly string[]): string {
  const model = obviousModel(ids)
  if (model) return model
  throw new ModelError('NOT_CONFIGURED', `No model is named. ${choiceAdvice(ids)}`)
}
