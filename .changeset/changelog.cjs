// A changelog is for users: it has each changeset's own words, and no commit hashes or lists of dependencies.
module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.trim().replaceAll('\n', '\n  ')}`,
  getDependencyReleaseLine: async () => '',
}
