const ESCAPE = String.raw`\\(?:[dDwWsSnrt]|x[\da-fA-F]{2}|[!-/:;=?@[-^{-~])`
const CLASS = String.raw`\[(?!\^\])\^?(?:(?!\\[dDwWsS]-[^\]]|-\\[dDwWsS]|--|&&|~~)(?:${ESCAPE}|[^\\[\]]))+\]`
const GROUP = String.raw`\((?:\?:|(?!\?))`

/** What JavaScript shares with other regex engines: no lookaround, back-references or unusual escapes. */
export const PORTABLE_PATTERN = new RegExp(
  String.raw`^(?:${ESCAPE}|\\b|${CLASS}|${GROUP}|\{\d{1,3}(?:,\d{0,3})?\}|[^\\[\]{}(])*$`,
)

const PLAIN_ATOM = String.raw`[\w !#%&',/:;<=>@~-]|\\[.$^()[\]{}|*+?]|\[(?!\^)(?:[^\\[\]"]|\\u[\da-fA-F]{4})+\]`
const PLAIN_PIECE = String.raw`(?:${PLAIN_ATOM})(?:[*+?]|\{\d{1,3}(?:,\d{0,3})?\})?`
const PLAIN_GROUP = String.raw`\((?:\?:)?(?:${PLAIN_PIECE})+(?:\|(?:${PLAIN_PIECE})+)*\)(?:[*+?]|\{\d(?:,\d?)?\})?`

/**
 * What llama.cpp turns into a grammar that means the same: anchored, and made of plain characters, lists of them and
 * flat groups. It refuses some other patterns, drops the whole grammar for others, and hangs on a stray `}`.
 */
export const GRAMMAR_PATTERN = new RegExp(String.raw`^\^(?:${PLAIN_PIECE}|${PLAIN_GROUP})+\$$`)
