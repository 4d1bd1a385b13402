// Writes ajv as one file, dist/ajv.cjs. Finding and reading its 80 files takes longer than the rest of a first call.
import { build } from 'esbuild'
import { bundleLibrary } from '../../scripts/lib/bundle-library.mjs'

const contents = `
exports.draft7 = () => require('ajv')
exports.draft2020 = () => require('ajv/dist/2020')
exports.formats = () => require('ajv-formats')`

await bundleLibrary(build, contents, 'dist/ajv.cjs')
