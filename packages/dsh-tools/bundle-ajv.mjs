// Writes ajv as one file, dist/ajv.cjs. Finding and reading its 80 files takes longer than the rest of a first call.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'

const contents = `
exports.draft7 = () => require('ajv')
exports.draft2020 = () => require('ajv/dist/2020')
exports.formats = () => require('ajv-formats')`
const outfile = 'dist/ajv.cjs'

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
