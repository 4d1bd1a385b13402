export default { name: 'code-mode', inject: ['tools'], apply() {} }
