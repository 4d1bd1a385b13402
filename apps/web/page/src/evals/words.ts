// This screen's words come with its code, on the first visit.
import { language } from '../i18n/index.ts'

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

const en = {
  lead: 'Does the model pick the right tool, and fill it in rightly? No tool really runs.',
  source: 'Cases to run',
  examples: 'Examples',
  repeat: 'Runs of each case',
  noCases: 'No cases yet',
  noFileCases: 'Press “Save as case” under a chat turn, or write some in the file.',
  noExamples: 'Give a tool some examples, or start dsh web with --cases FILE.',
  needsModel: 'Connect a model to run them.',
  score: 'Score',
  passed: (passed: number, total: number) => `${passed} of ${total} passed`,
  nothingScored: 'Nothing was scored',
  interval: (low: string, high: string) => `95% confidence interval: ${low} to ${high}`,
  failed: (count: number) => `${counted(count, 'run')} failed, and ${count === 1 ? 'is' : 'are'} not scored.`,
  repairs: (repaired: number, calls: number) => `Repair was needed in ${repaired} of ${counted(calls, 'call')}`,
  sinceLast: (rate: string, better: number, worse: number) => `Last run: ${rate}. ${better} better, ${worse} worse.`,
  better: 'Better',
  worse: 'Worse',
  notScored: 'Not scored',
  confusion: 'Which tool was chosen',
  axes: 'Expected ↓ · chosen →',
  square: (expected: string, got: string, count: number) => `Expected ${expected}, chose ${got}: ${count}`,
  leftOut: (count: number) => `${counted(count, 'more tool')} not drawn.`,
  cases: 'Cases',
  showAll: 'Show all cases',
  noCall: 'no call',
  expected: 'Expected',
  got: 'Got',
  atCall: (position: number) => `Call ${position}`,
  kinds: {
    'no-call': 'No call',
    'unwanted-call': 'Unwanted call',
    'wrong-tool': 'Wrong tool',
    'invalid-arguments': 'Invalid arguments',
    'wrong-values': 'Wrong values',
  },
}

const zh: typeof en = {
  lead: '模型有没有选对工具、填对参数？评测不会真正运行任何工具。',
  source: '要运行的用例',
  examples: '示例',
  repeat: '每个用例的运行次数',
  noCases: '还没有用例',
  noFileCases: '在一轮对话下方点“存为评测用例”，或直接在文件里编写。',
  noExamples: '给工具添加 examples，或用 --cases FILE 启动 dsh web。',
  needsModel: '连接模型后即可运行。',
  score: '得分',
  passed: (passed, total) => `${total} 次中通过 ${passed} 次`,
  nothingScored: '没有可计分的结果',
  interval: (low, high) => `95% 置信区间：${low} 至 ${high}`,
  failed: (count) => `有 ${count} 次运行失败，未计入得分。`,
  repairs: (repaired, calls) => `${calls} 次调用中有 ${repaired} 次需要修复参数`,
  sinceLast: (rate, better, worse) => `上次：${rate}。${better} 个变好，${worse} 个变差。`,
  better: '变好',
  worse: '变差',
  notScored: '未计分',
  confusion: '模型选了哪个工具',
  axes: '预期 ↓ · 实际 →',
  square: (expected, got, count) => `预期 ${expected}，实际 ${got}：${count} 次`,
  leftOut: (count) => `另有 ${count} 个工具未画出。`,
  cases: '用例',
  showAll: '显示全部用例',
  noCall: '不调用',
  expected: '预期',
  got: '实际',
  atCall: (position) => `第 ${position} 次调用`,
  kinds: {
    'no-call': '没有调用',
    'unwanted-call': '多余的调用',
    'wrong-tool': '选错工具',
    'invalid-arguments': '参数无效',
    'wrong-values': '参数值不对',
  },
}

export const words = language === 'en' ? en : zh

export const percent = new Intl.NumberFormat(language, { style: 'percent', maximumFractionDigits: 1 }).format
