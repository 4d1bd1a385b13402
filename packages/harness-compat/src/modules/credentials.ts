// Stands for `@deepseek-ai/dsh-credentials`.

/** A reference to a secret is the name of the environment variable that holds it. */
export function credentialRef(name: string): string {
  if (/^[a-z_]\w*$/i.test(name)) return name
  // What was given may well be the secret itself, so it is not quoted.
  throw new TypeError('A credential reference is the name of an environment variable, such as MY_API_KEY.')
}
