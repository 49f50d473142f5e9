const list = new Intl.ListFormat('en-GB');
const MAX_NAMED = 20;

/** Names joined for a sentence, with a count in place of the tail of a long list. */
export function someOf(names: string[]): string {
  const rest = names.length - MAX_NAMED;
  return list.format(rest > 1 ? [...names.slice(0, MAX_NAMED), `${rest} more`] : names);
}
