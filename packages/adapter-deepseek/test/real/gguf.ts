// Writes the GGUF format, version 3: a header of metadata and tensor shapes, then each tensor's floats.
const TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 }
const ALIGNMENT = 32

const uint32 = (number) => Buffer.from(Uint32Array.of(number).buffer)
const uint64 = (number) => Buffer.from(BigUint64Array.of(BigInt(number)).buffer)
const ENCODERS = {
  uint32,
  int32: uint32,
  float32: (number) => Buffer.from(Float32Array.of(number).buffer),
  bool: (flag) => Buffer.of(Number(flag)),
  string: (text) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]),
}
const aligned = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & (ALIGNMENT - 1))])

function encodeValue([type, value]) {
  if (!Array.isArray(value)) return [uint32(TYPES[type]), ENCODERS[type](value)]
  return [uint32(TYPES.array), uint32(TYPES[type]), uint64(value.length), ...value.map(ENCODERS[type])]
}

/** `metadata` maps keys to `[type, value]`, and a tensor is `{ name, shape, data }`. */
export function gguf(metadata, tensors) {
  const entries = Object.entries(metadata)
  const header = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)]
  for (const [key, value] of entries) header.push(ENCODERS.string(key), ...encodeValue(value))
  const bodies = []
  for (const { name, shape, data } of tensors) {
    const offset = Buffer.concat(bodies).length
    header.push(ENCODERS.string(name), uint32(shape.length), ...shape.map(uint64), uint32(0), uint64(offset))
    bodies.push(aligned(Buffer.from(data.buffer)))
  }
  return Buffer.concat([aligned(Buffer.concat(header)), ...bodies])
}
