import type { ImageBlock } from '@x/dsh-tools'
import type { ContentBlock, LlmFailure, LlmRequest, Message, ModelOptions } from '@x/llm'
import { DIALECTS, type Dialect, type DialectName } from '../dialects.ts'
import { IMAGE_TYPES } from '../request/messages.ts'

/** What has been learned of one model. */
export interface ModelFacts {
  /** The kind of server that runs it. Behind a gateway, each model may have its own. */
  kind?: DialectName
  window?: number
  takesImages?: boolean
  /** `fixed` refuses to be told not to think. `not-with-tools` refuses tools unless it is told so. */
  thinking?: 'fixed' | 'not-with-tools'
}

/** How one attempt spells a request. */
export interface Plan extends Omit<ModelFacts, 'window'> {
  /** What goes between the base URL and a route. */
  prefix: '' | 'v1/'
  model: string
  /** Why this request goes without its images, once the server has refused it with them. */
  imageRefusal?: string
}

const ABOUT_IMAGES = /image|vision|multi-?modal/i
const ABOUT_ONE_IMAGE =
  /(invalid|unsupported|corrupt\w*) image(?!_url| input)|decode|too (large|small|many)|exceed|dimension/i

const imagesIn = ({ content }: { content: readonly ContentBlock[] }): ImageBlock[] =>
  content.flatMap((block) => (block.type === 'image' ? [block] : block.type === 'tool-result' ? imagesIn(block) : []))

export const hasImages = (messages: readonly Message[]): boolean => messages.some((message) => imagesIn(message).length)

/** What the server does, even where the `dialect` option has requests spelled for another. */
export const traitsOf = ({ kind = 'deepseek' }: ModelFacts): Dialect => DIALECTS[kind]

export const sendsImages = ({ takesImages, imageRefusal }: Plan): boolean => takesImages !== false && !imageRefusal

/** The options to send, in place of those that this model is known to refuse. */
export function optionsFor({ model, thinking }: Plan, options: ModelOptions, hasTools: boolean): ModelOptions {
  if (thinking === 'fixed' && options.thinking === false)
    return { ...options, model, thinking: undefined, reasoningEffort: undefined }
  if (thinking === 'not-with-tools' && hasTools && !options.reasoningEffort)
    return { ...options, model, thinking: options.thinking ?? false }
  return { ...options, model }
}

/** A plan that the server may take where it refused this one. No change is made twice, so the attempts end. */
export function revise(plan: Plan, { code, status, message }: LlmFailure, request: LlmRequest): Plan | undefined {
  const isRefusal = code === 'BAD_REQUEST'
  if (isRefusal && !plan.thinking) {
    if (/reasoning_effort to 'none'/.test(message)) {
      const isOpen = request.thinking === undefined && !request.reasoningEffort
      return isOpen ? { ...plan, thinking: 'not-with-tools' } : undefined
    }
    if (request.thinking === false && /reasoning|thinking/i.test(message)) return { ...plan, thinking: 'fixed' }
  }
  // An image would fail every later request of its conversation too. Some servers do not say that it is the cause.
  const mayBeImage =
    (isRefusal && status && status !== 404) || ((isRefusal || code === 'SERVER') && ABOUT_IMAGES.test(message))
  if (mayBeImage && sendsImages(plan) && hasImages(request.messages))
    return { ...plan, imageRefusal: message, ...(!ABOUT_ONE_IMAGE.test(message) && { takesImages: false }) }
  return undefined
}

/** What the person should hear of a plan that the server has taken. */
export function noticesOf(plan: Plan, known: ModelFacts, { messages }: LlmRequest): string[] {
  const { model, imageRefusal, thinking } = plan
  const notices: string[] = []
  const fresh = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1).flatMap(imagesIn)
  const odd = fresh.find(({ mediaType }) => !IMAGE_TYPES.test(mediaType))
  if (imageRefusal) notices.push(`The images were refused, so ${model} got a placeholder for each. ${imageRefusal}`)
  else if (fresh.length && !sendsImages(plan))
    notices.push(`${model} takes no images, so it got a placeholder for each.`)
  else if (odd) notices.push(`${model} got a placeholder for ${odd.mediaType}. Only PNG, JPEG, GIF and WebP are sent.`)
  if (thinking === 'not-with-tools' && !known.thinking)
    notices.push(`${model} takes tools only while it does not think, so thinking is off.`)
  return notices
}
