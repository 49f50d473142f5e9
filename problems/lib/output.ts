/** One line of text. A list is written with spaces between its items. */
export type Line = string | number | readonly (string | number)[];

export function printLines(lines: readonly Line[]): void {
  process.stdout.write(lines.map((line) => `${typeof line === 'object' ? line.join(' ') : line}\n`).join(''));
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
