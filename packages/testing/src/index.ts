export { createTools } from '@x/tool-service'
export { type ScriptedModel, type ScriptedReply, scriptedModel } from './scripted-model.ts'
export { type SuiteCase, sessionStoreSuite } from './session-suite.ts'
export { createTestKit, type Testable, type TestKit, type TestKitOptions } from './test-kit.ts'
