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
  textquoteleft: '‘',
  textquoteright: '’',
  textperiodcentered: '·',
  inputfile: 'input',
  outputfile: 'output',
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
  t: 'code',
  textup: 'span',
  hbox: 'span',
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

/** The commands with which Polygon and the Italian olympiad begin a section. */
export const SECTIONS = table({
  InputFile: 'Input',
  OutputFile: 'Output',
  Note: 'Note',
  Notes: 'Notes',
  Scoring: 'Scoring',
  Constraints: 'Constraints',
  Explanation: 'Explanation',
  Implementation: 'Implementation',
  Interaction: 'Interaction',
});

/** Commands that only shape a printed page, with the arguments that go with each. */
export const IGNORED = table({
  ...Object.fromEntries(
    `noindent indent centering raggedright raggedleft hfill vfill smallskip medskip bigskip newpage clearpage
    protect relax xspace tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc
    normalfont hline toprule midrule bottomrule nextsample remainingsamples maketitle Example Examples
    frenchspacing bye selectfont footnotemark qed`
      .split(/\s+/)
      .map((name) => [name, '']),
  ),
  ...Object.fromEntries(
    'problemname vspace hspace cline phantom color lstset usetikzlibrary captionsetup pagestyle title author date include SetUnicodeOption fontencoding fontfamily'
      .split(' ')
      .map((name) => [name, 's m']),
  ),
  pagebreak: 'o',
  nopagebreak: 'o',
  documentclass: 'o m',
  usepackage: 'o m',
  setlength: 'm m',
  fontsize: 'm m',
  exmp: 'm m',
  definecolor: 'm m m',
  newenvironment: 'm o o m m',
  renewenvironment: 'm o o m m',
});
