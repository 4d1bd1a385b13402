export default { name: 'tool-search', inject: ['tools'], apply() {} }
