export interface HookSettings {
  /** A module URL from which the host's own packages resolve. */
  homeURL: string
  /** Names that mean one of the host's packages. `@x/*` always does. */
  aliases: Record<string, string>
}

export interface Redirect {
  specifier: string
  parentURL: string | undefined
  /** If this does not resolve, the original is tried. */
  isPreference?: boolean
}

/** Leads to the host's own copy of a package, which beats an installed one. */
export function redirectHome({ homeURL, aliases }: HookSettings, specifier: string): Redirect | undefined {
  if (Object.hasOwn(aliases, specifier)) return { specifier: aliases[specifier] as string, parentURL: homeURL }
  return specifier.startsWith('@x/') ? { specifier, parentURL: homeURL, isPreference: true } : undefined
}

/** Node's own words would suggest installing Harness, whose packages need its services. */
export function explainMissing(error: unknown, specifier: string): unknown {
  const isMissing = (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND'
  if (!isMissing || !specifier.startsWith('@deepseek-ai/dsh-')) return error
  const message = `It imports ${specifier}, a part of DeepSeek Harness that dsh does not provide.`
  return Object.assign(new Error(message), { code: 'ERR_MODULE_NOT_FOUND' })
}
