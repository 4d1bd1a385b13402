// Heavy libraries, loaded at their first use. This is CommonJS because a plain require() is the only way to load
// later that is synchronous and that bundlers can follow.
exports.ajv = () => require('ajv')
exports.ajv2020 = () => require('ajv/dist/2020')
exports.ajvFormats = () => require('ajv-formats')
exports.zodCore = () => require('zod/v4/core')
exports.zod3Converter = () => require('zod-to-json-schema')
