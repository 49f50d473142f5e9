import type { Argument, Macro, Node } from '@unified-latex/unified-latex-types';
import { gobbleArguments } from '@unified-latex/unified-latex-util-arguments';
import { createMacroExpander } from '@unified-latex/unified-latex-util-macros';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import type { FileAddress } from '../markdown.ts';
import { mathsRenderer } from '../maths.ts';
import { PastLimit } from '../statement-limits.ts';
import { asContent, block, escaped, Flow, inline, type Piece, styled } from './flow.ts';
import { ACCENTS, DECLARATIONS, IGNORED, LIGATURES, STYLES, SYMBOLS } from './symbols.ts';

const MAX_EXPANSIONS = 10_000;
/** The library fails on a macro whose body uses an argument that it does not take. Such an argument shows as nothing. */
const EMPTY_ARGUMENTS = Array<Argument>(9).fill({ type: 'argument', openMark: '{', closeMark: '}', content: [] });

/** A command's arguments, in xparse's notation, and what it shows for them. An omitted argument is empty. */
export type Command = [signature: string, show: (page: Page, ...given: Node[][]) => Piece[]];

export const rawText = (nodes: Node[] = []): string => printRaw(nodes.filter(({ type }) => type !== 'comment')).trim();

export const isMacro = (node: Node | undefined, name: string): boolean =>
  node?.type === 'macro' && node.content === name;

/** Takes a command's arguments out of `nodes`, from `at` on. */
export const takeArguments = (nodes: Node[], signature: string, at = 0): Node[][] =>
  signature ? gobbleArguments(nodes, signature, at).args.map(({ content }) => content) : [];

/** The state of a statement's conversion from unified-latex's tree to HTML. */
export class Page {
  readonly footnotes: string[] = [];
  readonly labels = new Map<string, string>();
  readonly captionCounts = { Figure: 0, Table: 0 };
  float: { kind: 'Figure' | 'Table'; caption: string } | null = null;
  private readonly defined = new Map<string, { signature: string; body: Node[] }>();
  private readonly renderMaths = mathsRenderer();
  private expansions = 0;
  private isCode = false;

  constructor(
    readonly fileAddress: FileAddress,
    readonly missingFigures: Set<string>,
    private readonly commands: Map<string, Command>,
    private readonly environment: (page: Page, name: string, body: Node[]) => Piece[],
  ) {}

  define(name: string, signature: string, body: Node[]): Piece[] {
    this.defined.set(name.replace(/^\\/, ''), { signature, body });
    return [];
  }

  maths(source: string, isDisplayed: boolean): Piece[] {
    const macros = Object.fromEntries([...this.defined].map(([name, { body }]) => [`\\${name}`, printRaw(body)]));
    return inline(this.renderMaths(source.replace(/(?<!\\)%.*/g, ''), isDisplayed, macros));
  }

  content(nodes: Node[] = []): string {
    return asContent(this.show(nodes));
  }

  show(given: Node[]): Piece[] {
    const nodes = [...given];
    const flow = new Flow();
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at] as Node;
      const style = node.type === 'macro' && DECLARATIONS.get(node.content);
      const pieces = style
        ? this.within(style, nodes.splice(at + 1 + Number(nodes[at + 1]?.type === 'whitespace')))
        : this.showOne(nodes, at);
      for (const piece of pieces) flow.add(piece);
      if (style) break;
    }
    return flow.pieces;
  }

  private within(tag: string, nodes: Node[]): Piece[] {
    const wasCode = this.isCode;
    this.isCode ||= tag === 'code';
    const pieces = this.show(nodes);
    this.isCode = wasCode;
    return styled(tag, pieces);
  }

  /** Shows the node at `at`, and removes the arguments that it uses from `nodes`. */
  private showOne(nodes: Node[], at: number): Piece[] {
    const node = nodes[at] as Node;
    switch (node.type) {
      case 'string': {
        let { content } = node;
        // The parser parts each mark from the next.
        for (
          let next = nodes[at + 1];
          next?.type === 'string' && /^[-`']$/.test(node.content) && next.content === node.content;
          next = nodes[at + 1]
        )
          content += rawText(nodes.splice(at + 1, 1));
        const text = this.isCode ? content : content.replace(/---?|``?|''?/g, (mark) => LIGATURES.get(mark) ?? mark);
        return inline(escaped(text).replaceAll('~', '\u00a0'));
      }
      case 'whitespace':
        return inline(' ');
      case 'comment':
        return node.suffixParbreak ? block('') : inline(node.leadingWhitespace ? ' ' : '');
      case 'parbreak':
        return block('');
      case 'inlinemath':
      case 'displaymath':
        return this.maths(printRaw(node.content), node.type === 'displaymath');
      case 'verb':
        return inline(`<code>${escaped(node.content)}</code>`);
      case 'verbatim':
      case 'environment':
      case 'mathenv': {
        const body: Node[] =
          typeof node.content === 'string' ? [{ type: 'string', content: node.content }] : [...node.content];
        return this.environment(this, printRaw(node.env).replace(/\*$/, ''), body);
      }
      case 'macro':
        return this.command(node, nodes, at + 1);
      default:
        return this.show(node.content);
    }
  }

  private command(macro: Macro, nodes: Node[], next: number): Piece[] {
    const name = macro.content;
    const take = (signature: string): Node[][] => takeArguments(nodes, signature, next);
    if (/^[a-z]/i.test(name) && nodes[next]?.type === 'whitespace') nodes.splice(next, 1);
    const own = this.defined.get(name);
    const command = this.commands.get(name);
    const symbol = SYMBOLS.get(name);
    const accent = ACCENTS.get(name);
    const style = STYLES.get(name);
    const ignored = IGNORED.get(name);
    if (own) {
      if (++this.expansions > MAX_EXPANSIONS)
        throw new PastLimit(`\\${name} passes the limit of ${MAX_EXPANSIONS} macro expansions. Write its macros out.`);
      const { args } = own.signature ? gobbleArguments(nodes, own.signature, next) : { args: [] };
      nodes.splice(
        next,
        0,
        ...createMacroExpander(structuredClone(own.body))({ ...macro, args: [...args, ...EMPTY_ARGUMENTS] }),
      );
      return [];
    }
    if (name === 'def') {
      const [head = [], end] = [take('m')[0], nodes.findIndex((node, at) => at >= next && node.type === 'group')];
      const count = rawText(nodes.splice(next, Math.max(0, end - next))).split('#').length - 1;
      return this.define(rawText(head), 'm '.repeat(count).trim(), take('m')[0] ?? []);
    }
    if (command) return command[1](this, ...take(command[0]));
    if (symbol !== undefined) return inline(escaped(symbol));
    if (style) return this.within(style, take('m')[0] ?? []);
    if (accent) {
      // A whole word may have been taken for its letter.
      const word = this.content(take('m')[0]).replace('ı', 'i');
      return inline(/^\p{L}/u.test(word) ? word.replace(/^./u, `$&${accent}`).normalize() : escaped(name) + word);
    }
    if (ignored === undefined) return inline(`<code class="not-shown">\\${escaped(name)}</code> `);
    take(ignored);
    return [];
  }
}
