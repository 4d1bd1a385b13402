import { appendFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Writes what `contents` requires as one CommonJS file, with each library's licence. `build` is esbuild's. */
export async function bundleLibrary(build, contents, outfile) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: '.' },
    outfile,
    bundle: true,
    platform: 'node',
    target: 'node20',
    minify: true,
    metafile: true,
  })

  const folders = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? [])
  for (const folder of new Set(folders)) {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name))
    const text = readFileSync(join(folder, licence), 'utf8').replaceAll('*/', '* /')
    appendFileSync(outfile, `\n/*! ${folder.split('/').at(-1)}\n\n${text}*/\n`)
  }
}
