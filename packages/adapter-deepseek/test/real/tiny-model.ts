// A model whose weights are a script. Its one layer adds nothing, so each token depends on the last token alone.
// Whole phrases are tokens, and all other text takes a token for each byte.
import { readFileSync } from 'node:fs'
import { gguf } from './gguf.ts'

const WIDTH = 32
const END = '<|im_end|>'
const TURN = `${END}\n<|im_start|>assistant\n`
const THOUGHT = ['<think>', '\nI should greet.\n', '</think>']
const CALL = ['\n\n<tool_call>', '\n{"name": "greet",', ' "arguments": {"who":', ' "Ada 你好"}}\n', '</tool_call>']
/** Each starts with the text that ends the prompt, or with any other. A token may be followed by one token only. */
const SCRIPTS = [
  [`Greet Ada${TURN}`, ...THOUGHT, ...CALL, END],
  [`</tool_response>${TURN}`, 'All ', 'done.', END],
  [`Ramble${TURN}`, 'on and ', 'on, ', 'on and '],
  ['<unk>', 'Noted.', END],
]

const [NORMAL, UNKNOWN, CONTROL, PHRASE, BYTE] = [1, 2, 3, 4, 6]
const SPECIAL = { '<unk>': UNKNOWN, '<s>': CONTROL, '<|im_start|>': CONTROL, [END]: CONTROL, '▁': NORMAL }
const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`)
const phrases = [...new Set(SCRIPTS.flat())].filter((text) => !SPECIAL[text])
const tokens = [...Object.keys(SPECIAL), ...bytes, ...phrases]

const tensor = (name, shape, fill = 0) => ({
  name: `${name}.weight`,
  shape,
  data: new Float32Array(shape.reduce((size, side) => size * side)).fill(fill),
})

function tensors() {
  // Each phrase has a dimension of its own, and every other token shares the first.
  const dimension = (text) => phrases.indexOf(text) + 1
  const embedding = tensor('token_embd', [WIDTH, tokens.length])
  const output = tensor('output', [WIDTH, tokens.length])
  for (const [row, text] of tokens.entries()) embedding.data[row * WIDTH + dimension(text)] = 1
  for (const script of SCRIPTS) {
    for (const [at, next] of script.slice(1).entries())
      output.data[tokens.indexOf(next) * WIDTH + dimension(script[at])] = 8
  }
  const norms = ['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => tensor(name, [WIDTH], 1))
  const layer = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down']
  return [embedding, output, ...norms, ...layer.map((name) => tensor(`blk.0.${name}`, [WIDTH, WIDTH]))]
}

export const tinyModel = () =>
  gguf(
    {
      'general.architecture': ['string', 'llama'],
      'general.name': ['string', 'tiny'],
      'llama.context_length': ['uint32', 131_072],
      'llama.embedding_length': ['uint32', WIDTH],
      'llama.block_count': ['uint32', 1],
      'llama.feed_forward_length': ['uint32', WIDTH],
      'llama.attention.head_count': ['uint32', 1],
      'llama.attention.layer_norm_rms_epsilon': ['float32', 1e-6],
      'tokenizer.ggml.model': ['string', 'llama'],
      'tokenizer.ggml.tokens': ['string', tokens],
      'tokenizer.ggml.scores': ['float32', tokens.map(() => 0)],
      'tokenizer.ggml.token_type': [
        'int32',
        tokens.map((text) => SPECIAL[text] ?? (bytes.includes(text) ? BYTE : PHRASE)),
      ],
      'tokenizer.ggml.bos_token_id': ['uint32', tokens.indexOf('<s>')],
      'tokenizer.ggml.eos_token_id': ['uint32', tokens.indexOf(END)],
      'tokenizer.ggml.add_bos_token': ['bool', false],
      'tokenizer.ggml.add_space_prefix': ['bool', false],
      'tokenizer.chat_template': [
        'string',
        readFileSync(new URL('chat-template.jinja', import.meta.url), 'utf8').trimEnd(),
      ],
    },
    tensors(),
  )
