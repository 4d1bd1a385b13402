// The bridges are tested against frameworks that declare Node 22, though they run on Node 20. No user gets them from us.
// To add or update one of them on Node 20, pass --config.engine-strict=false.
const FRAMEWORKS = /^(ai|openai|@ai-sdk\/.+)$/

module.exports = {
  hooks: {
    readPackage: (manifest) => (FRAMEWORKS.test(manifest.name) ? { ...manifest, engines: undefined } : manifest),
  },
}
