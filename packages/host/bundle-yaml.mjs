// Writes yaml as one file, dist/yaml.cjs. Finding and reading its 70 files is a third of a start with any patch file.
import { build } from 'esbuild'
import { bundleLibrary } from '../../scripts/lib/bundle-library.mjs'

await bundleLibrary(build, "module.exports = require('yaml')", 'dist/yaml.cjs')
