import { DeepSeekAdapter } from '@x/adapter-deepseek'
import { ArgumentValidator, type JsonSchema, messageOf, type ToolDefinition, ToolError } from '@x/dsh-tools'
import { brokenDefaults, formatPath, mapSubschemas, OutputValidator } from '@x/dsh-tools/internal'
import { toolTokens } from '@x/llm'
import { wireFindings } from './wire-advice.ts'

export interface Finding {
  level: 'error' | 'advice'
  /** The tool or plugin that it is about. */
  subject: string
  problem: string
  mend: string
}

type Advice = [problem: string, mend: string]

const LARGE_TOKENS = 1000
const FILLER =
  /\b(an?|the|this|my|is|it|for|of|to|just|does|tools?|test(s|ing)?|examples?|demo|sample|simple|stuff|things?|something|todo|tbd|foo|bar|description|what)\b|测试|示例|工具|一个|这是|用于|的/gi

export async function findingsFor(tool: ToolDefinition): Promise<Finding[]> {
  const subject = tool.name
  const broken = await compileError(tool)
  if (broken)
    return [{ level: 'error', subject, problem: `Its schema does not compile: ${broken}`, mend: 'Correct the schema.' }]
  const advice = [onName, onDescription, onParameters, onDefaults, onKeywords, onSize]
    .flatMap((rule) => rule(tool))
    .map(([problem, mend]): Finding => ({ level: 'advice', subject, problem, mend }))
  return [...advice, ...wireFindings(tool)]
}

/** Schemas compile on first use, so they are used here. A refusal of the value means that the schema works. */
async function compileError({ name, parameters, output }: ToolDefinition): Promise<string | undefined> {
  for (const use of [
    () => new ArgumentValidator({ name, parameters }).check({}),
    () => new OutputValidator({ schema: output?.schema }).check(null),
  ]) {
    try {
      await use()
    } catch (error) {
      if (!(error instanceof ToolError)) return messageOf(error)
    }
  }
  return undefined
}

function onName({ name }: ToolDefinition): Advice[] {
  if (/^[a-z][a-z0-9_]{0,63}$/.test(name)) return []
  const snake = name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('_')
    .slice(0, 64)
  return [
    [
      'Its name is not snake_case, which models call most reliably.',
      `Rename it${snake ? ` to "${snake}"` : ', in lower-case ASCII'}.`,
    ],
  ]
}

function onDescription({ name, description }: ToolDefinition): Advice[] {
  const mend = 'Say what the tool does, what it returns, and when to use it.'
  if (!description.trim()) return [['Its description is empty, so a model cannot tell when to use it.', mend]]
  const nameWords = new Set(name.toLowerCase().split(/[^\p{L}\p{N}]+/u))
  const words =
    description
      .replace(FILLER, ' ')
      .toLowerCase()
      .match(/\p{Script=Han}{1,2}|[\p{L}\p{N}]+/gu) ?? []
  const telling = words.filter((word) => !nameWords.has(word))
  return telling.length < 2
    ? [[`Its description, ${JSON.stringify(description)}, says no more than its name.`, mend]]
    : []
}

/** Every node of a schema, with the path of the value that it describes. */
function nodesOf(
  schema: JsonSchema,
  path: string[] = [],
  isProperty = false,
): { node: JsonSchema; path: string; isProperty: boolean }[] {
  const nodes = [{ node: schema, path: formatPath(path) || 'the root', isProperty }]
  mapSubschemas(schema, (child, [keyword, key]) => {
    const isNamed = keyword === 'properties' || keyword === '$defs' || keyword === 'definitions'
    nodes.push(...nodesOf(child, isNamed ? [...path, String(key)] : path, keyword === 'properties'))
    return child
  })
  return nodes
}

function onParameters({ parameters }: ToolDefinition): Advice[] {
  const bare = nodesOf(parameters).filter(
    ({ node, isProperty }) => isProperty && !node.description?.trim() && !node.$ref && !node.properties,
  )
  if (!bare.length) return []
  return [
    [
      `These parameters have no description: ${bare.map(({ path }) => path).join(', ')}.`,
      'Give each a description, with its unit or an example.',
    ],
  ]
}

const onDefaults = ({ parameters }: ToolDefinition): Advice[] =>
  brokenDefaults(parameters).map((path) => [
    `The default of ${path} breaks its own schema, so it is never applied.`,
    'Give a default that the schema accepts, or remove it.',
  ])

const CONSTRAINTS = ['pattern', 'format', 'minLength', 'maxLength', 'minItems', 'maxItems', 'uniqueItems']
const deepseek = new DeepSeekAdapter({ apiKey: 'unused' })

/** The adapter knows what DeepSeek refuses, so this looks at what it leaves out. */
function onKeywords(tool: ToolDefinition): Advice[] {
  const sentWith = (strict: boolean): string => deepseek.serialize({ messages: [], tools: [tool], strict })
  const plain = sentWith(false)
  const mend =
    'It is moved into the description and still checked here. To have the server hold to it too, use an enum or a pattern.'
  let strict = plain
  try {
    strict = sentWith(true)
  } catch {
    // Strict mode is opt-in, and says for itself why a tool does not fit it.
  }
  return nodesOf(tool.parameters).flatMap(({ node, path }) =>
    CONSTRAINTS.filter((keyword) => node[keyword] !== undefined).flatMap((keyword): Advice[] => {
      const text = `"${keyword}":${JSON.stringify(node[keyword])}`
      // One that is missing even without strict mode is among the findings on hosts and providers.
      if (!plain.includes(text) || strict.includes(text)) return []
      return [[`DeepSeek refuses "${keyword}" on ${path} in strict mode.`, mend]]
    }),
  )
}

function onSize(tool: ToolDefinition): Advice[] {
  const tokens = toolTokens(tool)
  if (tokens <= LARGE_TOKENS) return []
  return [
    [
      `It costs about ${tokens} tokens in every request.`,
      'Shorten its descriptions and enums, split it, or set mode: search on the tools row.',
    ],
  ]
}
