const table = (entries: Record<string, string>): Map<string, string> => new Map(Object.entries(entries));

/** Commands that stand for a piece of text. */
export const SYMBOLS = table({
  ...Object.fromEntries([...'%$&#_{}'].map((character) => [character, character])),
  ' ': ' ',
  '\n': ' ',
  ',': '\u202f',
  ';': ' ',
  ':': ' ',
  '!': '',
  '-': '\u00ad',
  '/': '',
  '@': '',
  quad: '\u2003',
  qquad: '\u2003\u2003',
  enspace: '\u2002',
  thinspace: '\u202f',
  space: ' ',
  slash: '/',
  ldots: '…',
  dots: '…',
  textellipsis: '…',
  textendash: '–',
  textemdash: '—',
  textbullet: '•',
  textbackslash: '\\',
  textasciitilde: '~',
  textasciicircum: '^',
  textunderscore: '_',
  textbar: '|',
  textless: '<',
  textgreater: '>',
  textquotesingle: "'",
  textquotedbl: '"',
  textvisiblespace: '␣',
  textdegree: '°',
  texttimes: '×',
  copyright: '©',
  textcopyright: '©',
  textregistered: '®',
  texttrademark: '™',
  pounds: '£',
  euro: '€',
  S: '§',
  P: '¶',
  dag: '†',
  LaTeX: 'LaTeX',
  TeX: 'TeX',
  aa: 'å',
  AA: 'Å',
  ae: 'æ',
  AE: 'Æ',
  oe: 'œ',
  OE: 'Œ',
  o: 'ø',
  O: 'Ø',
  l: 'ł',
  L: 'Ł',
  ss: 'ß',
  i: 'ı',
});

/** The combining mark of each accent command. */
export const ACCENTS = table({
  '`': '\u0300',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '=': '\u0304',
  u: '\u0306',
  '.': '\u0307',
  '"': '\u0308',
  r: '\u030a',
  H: '\u030b',
  v: '\u030c',
  c: '\u0327',
  k: '\u0328',
});

/** What TeX makes of some characters, outside typewriter text. */
export const LIGATURES = table({ '---': '—', '--': '–', '``': '“', "''": '”', '`': '‘', "'": '’' });

/** Commands that set their argument in an element. */
export const STYLES = table({
  emph: 'em',
  textit: 'i',
  textsl: 'i',
  textbf: 'strong',
  texttt: 'code',
  underline: 'u',
  sout: 's',
  textsuperscript: 'sup',
  textsubscript: 'sub',
  textrm: 'span',
  textsf: 'span',
  textsc: 'span',
  textnormal: 'span',
  text: 'span',
  mbox: 'span',
  fbox: 'span',
});

/** Commands that set the rest of their group in an element. */
export const DECLARATIONS = table({
  em: 'em',
  it: 'i',
  itshape: 'i',
  sl: 'i',
  bf: 'strong',
  bfseries: 'strong',
  tt: 'code',
  ttfamily: 'code',
});

/** Commands that only shape a printed page, with the number of arguments that go with each. */
export const IGNORED = new Map<string, number>([
  ...`noindent indent centering raggedright raggedleft hfill vfill smallskip medskip bigskip newpage clearpage pagebreak
    nopagebreak protect relax xspace tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc
    normalfont hline toprule midrule bottomrule nextsample remainingsamples`
    .split(/\s+/)
    .map((name): [string, number] => [name, 0]),
  ...Object.entries({ problemname: 1, vspace: 1, hspace: 1, cline: 1, phantom: 1, setlength: 2 }),
]);
