// Archives and packages of the shapes that are hardest to read.

const BLOCK = 512;

export const repeated = (count: number, piece: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => piece(index)).join('');

/** `type` is tar's own letter: 0 for a file, 5 for a folder, x for a PAX header and g for a global one. */
export function tarEntry(name: string, content: string | Buffer = '', type = '0') {
  const header = Buffer.alloc(BLOCK);
  const body = Buffer.from(content);
  header.write(name);
  header.write(body.length.toString(8).padStart(11, '0'), 124);
  header.write(`${' '.repeat(8)}${type}`, 148);
  header.write('ustar\x0000', 257);
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  header.write(`${checksum.toString(8).padStart(6, '0')}\0`, 148);
  return Buffer.concat([header, body, Buffer.alloc((BLOCK - (body.length % BLOCK)) % BLOCK)]);
}

export const tarOf = (...entries: (Buffer | Buffer[])[]) => Buffer.concat([...entries.flat(), Buffer.alloc(2 * BLOCK)]);

export const paxHeader = (keys: number, type = 'x') =>
  tarEntry(
    'PaxHeader',
    repeated(keys, (key) => `12 k${key.toString(36).padStart(5, '0')}=1\n`),
    type,
  );

/** Empty inputs, which an upload skips, each with a PAX header. */
export const skippedEntries = (count: number, keys = 1) =>
  Array(count).fill(Buffer.concat([paxHeader(keys), tarEntry('empty.in')]));

export const withProblemYaml = (text: string) => ({
  'problem.yaml': `name: Awkward\n${text}`,
  'data/secret/1.in': '1\n',
  'data/secret/1.ans': '1\n',
});

export const withAliases = (count: number) =>
  withProblemYaml(`keywords: [${repeated(count, (n) => `&a${n} k,*a${n},`)}]\n`);

/** A Polygon package whose test cases are each in a group of their own. */
export const withGroups = (count: number) => ({
  'problem.xml': `<problem><judging><testset name="tests"><input-path-pattern>in</input-path-pattern>
<answer-path-pattern>out</answer-path-pattern><tests>${repeated(count, (n) => `<test group="${n}"/>`)}</tests>
</testset></judging><assets><solutions/></assets></problem>`,
  in: '1\n',
  out: '1\n',
});

/** KaTeX goes on with this until a cap stops it. */
export const ENDLESS_FORMULA = String.raw`$$\begin{alignedat}{999999999}a\end{alignedat}$$`;
