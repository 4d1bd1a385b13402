// The bridges are tested against frameworks that, with their own dependencies, declare Node 22 but run on Node 20.
// To add or update one of them on Node 20, pass --config.engine-strict=false.
const FRAMEWORKS = /^(ai|openai|@ai-sdk\/.+|@vercel\/.+)$/

module.exports = {
  hooks: {
    readPackage: (manifest) => (FRAMEWORKS.test(manifest.name) ? { ...manifest, engines: undefined } : manifest),
  },
}
