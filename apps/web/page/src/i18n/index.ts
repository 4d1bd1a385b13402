import { en } from './en.ts'
import { zh } from './zh.ts'

const preferred = localStorage.getItem('language') ?? navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? 'en'

export const language = preferred.startsWith('zh') ? 'zh-CN' : 'en'
export const t = language === 'en' ? en : zh

document.documentElement.lang = language
