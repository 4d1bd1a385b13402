// The parts of OpenAPI 3 that are read here. Any object may in fact be a reference, which `References` follows.
import type { JsonSchema } from '@x/dsh-tools'

export interface Serialization {
  style?: string
  explode?: boolean
  allowReserved?: boolean
}

export interface Media {
  schema?: JsonSchema
  encoding?: Record<string, Serialization & { contentType?: string }>
}

export type Content = Record<string, Media | null>

export interface Parameter extends Serialization {
  name: string
  in: string
  description?: string
  required?: boolean
  schema?: JsonSchema
  content?: Content
}

export interface RequestBody {
  description?: string
  required?: boolean
  content?: Content
}

export interface Server {
  url: string
  variables?: Record<string, { default?: unknown }>
}

export interface SecurityScheme {
  type: string
  scheme?: string
  name?: string
  in?: string
}

/** Any one of these will do. Each names the schemes that are needed together. */
export type Security = Record<string, unknown>[]

export interface OperationObject {
  operationId?: string
  summary?: string
  description?: string
  deprecated?: boolean
  tags?: string[]
  parameters?: Parameter[]
  requestBody?: RequestBody
  responses?: Record<string, { content?: Content; schema?: JsonSchema } | null>
  servers?: Server[]
  security?: Security
  /** Swagger 2.0 only. */
  consumes?: string[]
  produces?: string[]
  schemes?: string[]
}

export type PathItem = Pick<OperationObject, 'parameters' | 'servers'> & Record<string, unknown>

export interface Root extends Pick<OperationObject, 'servers' | 'security' | 'consumes' | 'produces' | 'schemes'> {
  openapi?: unknown
  paths?: Record<string, PathItem>
  components?: { securitySchemes?: Record<string, SecurityScheme> }
  /** Swagger 2.0 only. */
  swagger?: unknown
  host?: string
  basePath?: string
  securityDefinitions?: Record<string, SecurityScheme>
}
