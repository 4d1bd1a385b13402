// Heavy libraries, loaded at their first use. This is CommonJS because a plain require() is the only way to load
// later that is synchronous and that bundlers can follow.
exports.ajv = () => require('./dist/ajv.cjs').draft7()
exports.ajv2020 = () => require('./dist/ajv.cjs').draft2020()
exports.ajvFormats = () => require('./dist/ajv.cjs').formats()
exports.zodCore = () => require('zod/v4/core')
exports.zod3Converter = () => require('zod-to-json-schema')
