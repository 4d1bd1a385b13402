export { type Door, type DoorOptions, openDoor } from './door.ts'
