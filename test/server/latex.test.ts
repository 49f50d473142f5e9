import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderLatex } from '../../server/domain/problems/latex/render-latex.ts';
import { latexTitle } from '../../server/domain/problems/latex/title.ts';

const tex = String.raw;

const render = (text) => renderLatex(text, (name) => (['map.png', 'plot.pdf'].includes(name) ? `/f/${name}` : null));

/** With each formula reduced to its source, and no line ends between blocks. */
const outline = (text) =>
  render(text)
    ?.replace(/<span class="katex"><math([^>]*)>.*?tex">(.*?)<\/annotation>.*?<\/span>/gs, (_, attributes, source) =>
      attributes.includes('block') ? `[[${source}]]` : `[${source}]`,
    )
    .replaceAll('>\n<', '><');

test.each([
  ['\\problemname{X}\none\ntwo % gone\n\nthree%\nfour', '<p>one two</p><p>threefour</p>'],
  ['a\r\n\r\nb', '<p>a</p><p>b</p>'],
  [tex`\section*{Input} a \subsection{B}`, '<h2>Input</h2><p>a</p><h3>B</h3>'],
  [tex`\begin{Output}a\end{Output}`, '<h2>Output</h2><p>a</p>'],
  ["``a'' -- b---c~d \\texttt{--'} 5\\% \\ldots", '<p>“a” – b—c\u00a0d <code>--&#39;</code> 5% …</p>'],
  [tex`G\"odel, \'{e}, \c{c}, \AA ke`, '<p>Gödel, é, ç, Åke</p>'],
  [tex`\emph{a \textbf{b}} {\tt c} d\\e`, '<p><em>a <strong>b</strong></em> <code>c</code> d<br>e</p>'],
  [tex`$a$ \(b\) $$c$$ \[d\] $\text{$e$}\$$`, tex`<p>[a] [b] [[c]] [[d]] [\text{$e$}\$]</p>`],
  [tex`\begin{align*}a\\b\end{align*}`, tex`<p>[[\begin{aligned}a\\b\end{aligned}]]</p>`],
  [
    tex`\begin{itemize} \item a \begin{enumerate}\item b\end{enumerate} \item[c] d \end{itemize}`,
    '<ul><li><p>a</p><ol><li>b</li></ol></li><li><strong>c</strong> d</li></ul>',
  ],
  [
    tex`\begin{tabular}{|p{2cm}|r|} \hline a & \bf b\\ \multicolumn{2}{c}{c} \\ \hline \end{tabular}`,
    '<table><tr><td>a</td><td class="align-right"><strong>b</strong></td></tr>' +
      '<tr><td colspan="2" class="align-center">c</td></tr></table>',
  ],
  [
    '\\lstinline{a_b%} \\lstinline[language=C]|c|\0 \\mintinline{c++}{e}',
    '<p><code>a_b%</code> <code>c</code> <code>e</code></p>',
  ],
  ['\\begin{verbatim}\n  <a> % $\n\\end{verbatim} \\verb|\\x|', '<pre>  &#60;a&#62; % $</pre><p><code>\\x</code></p>'],
  [
    tex`\illustration{0.3}{map}{By \href{https://a.example/?a%20b&c}{Ada}}`,
    '<figure class="illustration"><img src="/f/map.png" alt="Figure: map"><figcaption>By ' +
      '<a href="https://a.example/?a%20b&#38;c" rel="noreferrer">Ada</a></figcaption></figure>',
  ],
  [
    tex`See \ref{p}. \begin{figure}[h]\centering\includegraphics[width=\textwidth]{plot}\caption{A}\label{p}\end{figure}`,
    '<p>See 1.</p><figure><a href="/f/plot.pdf">Open the figure (plot.pdf)</a><figcaption>Figure 1: A</figcaption></figure>',
  ],
  [tex`\includegraphics{"gone}`, '<p><em>[Missing figure &#34;gone]</em></p>'],
  [tex`a\footnote{b}`, '<p>a<sup>1</sup></p><ol class="footnotes"><li>b</li></ol>'],
  [tex`\href{javascript:alert(1)}{a} <script>`, '<p>a &#60;script&#62;</p>'],
  [tex`\newcommand{\x}[2][a]{#1#2}\def\y#1{(#1)}\x{b} \x[c]{d} \y{e}`, '<p>ab cd (e)</p>'],
  [
    tex`\InputFile \t{a--b} \mbox{c} \epigraph{d}{e}`,
    '<h2>Input</h2><p><code>a--b</code> <span>c</span></p><blockquote><p>d</p><p>— e</p></blockquote>',
  ],
  [tex`\begin{tabular}{l}\multirow{2}{*}{a}\end{tabular}`, '<table><tr><td>a</td></tr></table>'],
])('%s', (source, html) => {
  expect(outline(source)).toBe(html);
});

test.each([
  tex`\begin{tikzpicture}\draw (0,0);\end{tikzpicture}`,
  tex`\begin{itemize}\item a\end{enumerate}`,
  tex`\ref{nowhere}`,
  tex`\constructor`,
  '$open',
  '{open',
  'shut}',
  'a & b',
  '\\',
])('%s costs only its own part', (source) => {
  expect(render(`\\emph{a}\n\n${source} \n\n\\emph{b}`)).toMatch(/^<p><em>a<\/em><\/p>.*<p><em>b<\/em><\/p>$/s);
});

test('macros reach into maths, and cannot go on for ever', () => {
  expect(render(tex`\newcommand{\R}{\mathbb{R}} $\R$`)).toContain('ℝ');
  expect(() => render(tex`\def\x{\x}\x`)).toThrow('macro expansions');
});

test('nesting and maths are bounded, and long text is not', () => {
  expect(render('{'.repeat(100_000))).toBeNull();
  expect(() => render(`$${'x'.repeat(60_000)}$`)).toThrow('limit of 50,000 characters');
  expect(render('some words\n\n'.repeat(2000))).toContain('<p>some words</p>');
});

test('styles that multiply the size of a page are stopped', () => {
  const nested = (text) => tex`\textbf{`.repeat(35) + text + '}'.repeat(35);
  expect(() => render(nested('a\n\n'.repeat(4000)))).toThrow('limit of 2,000,000 characters of HTML');
  expect(render(nested('a\n\nb')).match(/<strong>/g)).toHaveLength(70);
});

test('no mixture of source gives markup of its own', () => {
  const parts = tex`{ } $ \ % <x> "x=" ] [ \emph{ \url{http:// \href{ }{ \verb| | \footnote{ \includegraphics{ \" \label{`;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts.split(' ')), { maxLength: 8 }), (pieces) => {
      expect(render(pieces.join('')) ?? '').not.toMatch(/<x|"x="| style=/);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('the title is plain text', () => {
  expect(latexTitle(tex`\problemname{Tom \& J\"{o}rg: $N$~\textbf{ways}}`)).toBe('Tom & Jörg: N ways');
  expect(latexTitle('%% plainproblemname: Squares\n\\problemname{$x^2$}')).toBe('Squares');
  expect(latexTitle('Nothing')).toBeNull();
});

test('an argument that a macro uses but does not take shows as nothing', () => {
  expect(renderLatex(String.raw`\newcommand{\pair}[1]{(#1#2)}\pair{a}`, () => null)).toContain('(a)');
});

test.each(['\\url{a ', '\\begin{a}'])('more than 200 of %s left open are not read', (opening) => {
  const [atLimit, past] = [199, 201].map((count) => renderLatex(opening.repeat(count), () => null));
  expect([typeof atLimit, past]).toEqual(['string', null]);
});
