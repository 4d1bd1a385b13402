// Stands for `@deepseek-ai/dsh-launch-environment`.

interface Variable {
  value: string
  source: 'process'
}

export interface LaunchEnvironment {
  get(name: string): Variable | undefined
  getFrom(name: string, sources: readonly string[]): Variable | undefined
}

/** The process's environment. No `.env` file is read, so that is the only source. */
export function launchEnvironmentOf(): LaunchEnvironment {
  const get = (name: string): Variable | undefined => {
    const value = process.env[name]
    return typeof value === 'string' ? { value, source: 'process' } : undefined
  }
  return { get, getFrom: (name, sources) => (sources.includes('process') ? get(name) : undefined) }
}
