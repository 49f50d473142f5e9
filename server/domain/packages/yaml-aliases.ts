import { type Document, isCollection, isPair, isScalar, isSeq, type Node, visit } from 'yaml';

/** What all the aliases of one file may stand for. */
const MAX_REPEATED_CHARACTERS = 1_000_000;

/** Puts each alias's value in its place. The library would search the whole file for each, in quadratic time. */
export function expandAliases(document: Document, fail: (message: string, offset?: number) => never): void {
  const anchored = new Map<string, Node>();
  const lengths = new Map<unknown, number>();
  const lengthOf = (node: unknown): number => {
    if (isPair(node)) return lengthOf(node.key) + lengthOf(node.value);
    if (!isCollection(node)) return 1 + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    const length = lengths.get(node) ?? (node.items as unknown[]).reduce((sum: number, one) => sum + lengthOf(one), 1);
    lengths.set(node, length);
    return length;
  };
  let repeated = 0;
  visit(document, {
    Value(_, node) {
      if (node.anchor) anchored.set(node.anchor, node);
    },
    Alias(place, { source, range }, above) {
      const value = anchored.get(source) ?? fail(`*${source} has no &${source} before it`, range?.[0]);
      if (above.includes(value)) fail(`*${source} lies within what it stands for`, range?.[0]);
      repeated += lengthOf(value);
      if (repeated > MAX_REPEATED_CHARACTERS)
        fail(`its aliases repeat more than the limit of ${MAX_REPEATED_CHARACTERS} characters`, range?.[0]);
      // Returning the value would have it visited again.
      const parent = above.at(-1);
      if (isSeq(parent)) parent.items[place as number] = value;
      else if (isPair(parent)) parent[place as 'key' | 'value'] = value;
    },
  });
}
