import Schema from '@deepseek-ai/schemastery'
import type { Awaitable, User } from '@x/dsh-tools'
import { type RemoteConfig, remoteFields, type Scalar, scalar } from '@x/tool-service/internal'

/** By the name of the document's security scheme: a key, a token, or `user:password` for a basic scheme. */
export type Credentials = Record<string, Scalar | undefined>

/** In a plain list, each entry may be a name, a tag or a method. `*` stands for any text. */
export type Filter = string[] | { names?: string[]; tags?: string[]; methods?: string[] }

export interface ApiConfig extends RemoteConfig {
  /** The path or URL of a Swagger 2.0 or OpenAPI 3 document, in JSON or YAML. */
  document: string
  /** Where every request goes, in place of the document's servers. */
  baseURL?: string
  /** Values for the variables in the document's server URLs. */
  variables?: Record<string, Scalar>
  credentials?: Credentials | ((user: User | undefined) => Awaitable<Credentials | undefined>)
  /** The names in `headers`, or in the query of `baseURL`, whose values an answer may show. */
  notSecret?: string[]
  /** Keeps only the operations that match every kind given. */
  include?: Filter
  /** Leaves out the operations that match anything given. */
  exclude?: Filter
  /** The folder whose files the document may refer to. Default: its own. */
  referenceRoot?: string
  maxResponseBytes?: number
  /** For the files of one request together. */
  maxUploadBytes?: number
}

export interface OpenApiConfig {
  apis?: Record<string, ApiConfig>
}

/** One API's config with its defaults filled in. */
export type Settings = ApiConfig & Required<Pick<ApiConfig, 'maxResponseBytes' | 'maxUploadBytes' | 'timeoutMs'>>

const words = Schema.array(Schema.string())
const filter = Schema.union([words, Schema.dict(words, Schema.union(['names', 'tags', 'methods']))])

const Api = Schema.object({
  ...remoteFields,
  document: Schema.string().required(),
  baseURL: Schema.string(),
  variables: Schema.dict(scalar),
  credentials: Schema.union([Schema.dict(scalar), Schema.function()]),
  notSecret: words,
  include: filter,
  exclude: filter,
  referenceRoot: Schema.string(),
  maxResponseBytes: Schema.natural().default(10 * 2 ** 20),
  maxUploadBytes: Schema.natural().default(100 * 2 ** 20),
})

export const Config = Schema.object({ apis: Schema.dict(Api) }) as Schema<OpenApiConfig>
