export { dataPath } from './data-path.ts'
export { readStored, writePrivateFile, writeStored } from './stored-file.ts'
