export const SVG = (word) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="30"><text y="20">${word}</text></svg>`;

/** A package in two languages, with hints and an editorial. Each secret word is in one place only. */
export const EXPLAINED = {
  'problem.yaml': 'name:\n  en: Twice\n  es: El doble\n',
  'statement/problem.en.md': 'Double it.[^1]\n\n![Open](open.svg)\n\n```python\nn = int(input())\n```\n\n[^1]: Twice.',
  'statement/problem.es.md': 'Duplícalo.',
  'statement/open.svg': SVG('open'),
  'hints/1.en.md': 'Think of addition.\n',
  'hints/1.es.md': 'Piensa en sumar.\n',
  'hints/2.en.md': 'Add it to itself. ![Sum](sum.svg) ![Open](open.svg)\n',
  'hints/sum.svg': SVG('n + n'),
  'solution/solution.en.md':
    'Multiply by two.[^1] ![Proof](proof.svg)\n\n```python\nprint(2 * int(input()))  # "<b>" & more\n```\n\n[^1]: Easy.\n',
  'solution/solution.es.md': 'Multiplica por dos.\n',
  'solution/proof.svg': SVG('proof'),
  'solution/notes.txt': 'Private notes.',
  'data/sample/one.in': '  1\n\n',
  'data/sample/one.ans': '2\n',
  'data/secret/a.in': '2\n',
  'data/secret/a.ans': '4\n',
  'data/secret/b.in': '3\n',
  'data/secret/b.ans': '6\n',
};

export const RIGHT = { a: '4\n', b: '6\n' };

/** One page, which a viewer can read without a table of its objects. */
export const PDF = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]>>endobj
trailer<</Root 1 0 R>>
`;
