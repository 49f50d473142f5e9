import type { FileAddress } from '../markdown.ts';
import { mathsRenderer } from '../maths.ts';
import { block, escaped, Flow, inline, type Piece, styled } from './flow.ts';
import { BeyondSubset, Scanner } from './scanner.ts';
import { ACCENTS, DECLARATIONS, IGNORED, LIGATURES, STYLES, SYMBOLS } from './symbols.ts';

const DEEPEST_NESTING = 40;

const CLOSING_BRACE = /\}/y;
const MATHS_ENDS = new Map(Object.entries({ $: '$', $$: '$$', '\\(': '\\)', '\\[': '\\]' }));

/** Reads a command's arguments from the parser, and gives what it stands for. */
export type Command = (parser: Parser) => Piece[];

/** Turns running text into pieces of HTML. Whatever has structure is left to `commands`. */
export class Parser {
  readonly source: Scanner;
  readonly footnotes: string[] = [];
  /** The number that each `\label` stands for. */
  readonly labels = new Map<string, string>();
  readonly captionCounts = { Figure: 0, Table: 0 };
  /** The figure or table being read. */
  float: { kind: 'Figure' | 'Table'; caption: string } | null = null;
  private depth = 0;
  private readonly renderMaths = mathsRenderer();
  private isTypewriter = false;

  constructor(
    text: string,
    readonly fileAddress: FileAddress,
    readonly missingFigures: Set<string>,
    private readonly commands: Map<string, Command>,
  ) {
    this.source = new Scanner(text);
  }

  /** Reads up to, but not past, the sticky pattern `end`. */
  until(end: RegExp): Piece[] {
    if (++this.depth > DEEPEST_NESTING) throw new BeyondSubset();
    const flow = new Flow();
    while (!this.source.sees(end)) for (const piece of this.next(end)) flow.add(piece);
    this.depth -= 1;
    return flow.pieces;
  }

  argument(): Piece[] {
    this.source.expect(/\s*\{/y);
    const pieces = this.until(CLOSING_BRACE);
    this.source.expect(CLOSING_BRACE);
    return pieces;
  }

  maths(formula: string, isDisplayed: boolean): Piece[] {
    return inline(
      this.renderMaths(formula.replace(/\\label\{[^{}]*\}/g, '').replace(/\\mbox\b/g, '\\text'), isDisplayed),
    );
  }

  private next(end: RegExp): Piece[] {
    const { source } = this;
    const plain = source.take(/[^\\{}$%&~`'\]\s-]+/y);
    if (plain) return inline(escaped(plain));
    const blank = source.take(/[ \t\n]+/y);
    if (blank) return blank.indexOf('\n') < blank.lastIndexOf('\n') ? block('') : inline(' ');
    // A comment takes its line end along, unless an empty line follows.
    if (source.take(/%.*(?:\n[ \t]*(?![ \t\n]))?/y) !== null) return [];
    if (source.sees(/\{/y)) return this.argument();

    const opening = source.take(/\$\$?|\\[([]/y);
    if (opening) {
      const formula = source.sourceUntil(MATHS_ENDS.get(opening) ?? opening, 'drop-comments');
      return this.maths(formula, opening === '$$' || opening === '\\[');
    }
    // A command made of letters swallows the blanks after it, up to an empty line.
    const name = source.take(/\\([a-zA-Z]+)\*?[ \t]*(?:\n[ \t]*(?![ \t\n]))?/y) ?? source.take(/\\(.)/sy);
    if (name) return this.command(name, end);

    const mark = source.expect(/-{1,3}|``?|''?|[^\\}&]/y);
    if (mark === '~') return inline('\u00a0');
    return inline(escaped(this.isTypewriter ? mark : (LIGATURES.get(mark) ?? mark)));
  }

  private command(name: string, end: RegExp): Piece[] {
    const symbol = SYMBOLS.get(name);
    if (symbol !== undefined) return inline(escaped(symbol));
    const accent = ACCENTS.get(name);
    if (accent) return inline(escaped(this.accented(name, accent)));
    const style = STYLES.get(name);
    if (style) return this.inStyle(style, () => this.argument());
    const declared = DECLARATIONS.get(name);
    if (declared) return this.inStyle(declared, () => this.until(end));
    const ignoredArguments = IGNORED.get(name);
    if (ignoredArguments !== undefined) {
      for (let count = 0; count < ignoredArguments; count++) this.source.rawArgument();
      return [];
    }
    const command = this.commands.get(name);
    if (!command) throw new BeyondSubset();
    return command(this);
  }

  private accented(name: string, accent: string): string {
    if (this.source.take(/\{\}/y)) return name;
    const letter = this.source.take(/\{\\?([a-zA-Z])\}/y) ?? this.source.expect(/\\i\b ?|[a-zA-Z]/y);
    return (letter.replace(/[\\ ]/g, '') + accent).normalize();
  }

  private inStyle(tag: string, read: () => Piece[]): Piece[] {
    const outside = this.isTypewriter;
    this.isTypewriter ||= tag === 'code';
    const pieces = read();
    this.isTypewriter = outside;
    return tag === 'span' ? pieces : styled(tag, pieces);
  }
}
