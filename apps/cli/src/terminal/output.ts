import { Writable } from 'node:stream'
import { printable } from './format.ts'

const writeResult = process.stdout.write.bind(process.stdout)

/** The real stdout, for a command's result. */
export const stdout: Writable = new Writable({
  decodeStrings: false,
  write: (chunk, encoding, done) => void writeResult(chunk, encoding, () => done()),
})

// A reader that has gone, as `head` does, is no failure of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (stream === process.stdout && error.code !== 'EPIPE') {
      process.stderr.write(`dsh: cannot write the result: ${error.message}\n`)
      process.exit(1)
    }
  })
}

/** Sends whatever plugins print to stderr, so that stdout carries the result alone. */
export function divertStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr)
}

/** Writes to stdout: exactly for a program, and without control characters for a terminal. */
export function write(text: string): void {
  writeResult(process.stdout.isTTY ? printable(text) : text)
}

export const print = (text: string): void => write(text.endsWith('\n') ? text : `${text}\n`)

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2))

/** A line for the person, on stderr. */
export function tell(line: string): void {
  process.stderr.write(`${line}\n`)
}

export async function flushOutput(): Promise<void> {
  await Promise.all([stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))))
}
