packages:
  - packages/*
  - apps/*
  - examples/support-desk

catalog:
  "@deepseek-ai/cordis": ~4.0.4
  "@deepseek-ai/schemastery": ^3.18.4
  esbuild: ^0.28.2
  playwright-core: ^1.66.1
  zod: ^4.6.7

verifyDepsBeforeRun: install
updateNotifier: false
allowBuilds:
  esbuild: false
  msgpackr-extract: false

overrides:
  # The MCP conformance suite would otherwise bring a release that needs Node 22.
  "@octokit/request>content-type": ^2.0.0
