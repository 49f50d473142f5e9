import { requireRoomFor } from '../statement-limits.ts';

/** HTML that is safe already. A block cannot stand inside a paragraph, and an empty one just ends the paragraph. */
export interface Piece {
  html: string;
  isBlock: boolean;
}

export const inline = (html: string): Piece[] => [{ html, isBlock: false }];

export const block = (html: string): Piece[] => [{ html, isBlock: true }];

export const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** The least that a run of text adds to a page beyond itself. */
const PARAGRAPH = '<p></p>';

/**
 * Gathers pieces, joining each run of inline ones. Every group that they stand in goes over them again, and may wrap
 * each, so they are kept few and their size is checked here rather than at the end.
 */
export class Flow {
  readonly pieces: Piece[] = [];
  private characters = 0;

  /** The piece becomes the flow's own. */
  add(piece: Piece): void {
    const { html, isBlock } = piece;
    // Blanks between two blocks show nothing.
    if (isBlock && this.pieces.at(-2)?.isBlock && !this.pieces.at(-1)?.html.trim()) this.pieces.pop();
    const last = this.pieces.at(-1);
    if (last && !last.isBlock && !isBlock) {
      last.html += html;
    } else if (html || !last?.isBlock) {
      this.pieces.push(piece);
      if (!isBlock) this.characters += PARAGRAPH.length;
    }
    this.characters += html.length;
    requireRoomFor(this.characters);
  }
}

// The functions below take the pieces of a Flow.

/** Sets the text among the pieces in an element, and leaves the blocks between as they are. */
export function styled(tag: string, pieces: Piece[]): Piece[] {
  return pieces.map(({ html, isBlock }) => ({
    html: isBlock || !html.trim() ? html : `<${tag}>${html}</${tag}>`,
    isBlock,
  }));
}

export function asParagraphs(pieces: Piece[]): string {
  return pieces
    .filter(({ html }) => html.trim())
    .map(({ html, isBlock }) => (isBlock ? html : `<p>${html.trim()}</p>`))
    .join('\n');
}

/** The pieces as a list item, a cell or a caption, where a lone paragraph needs no element. */
export function asContent(pieces: Piece[]): string {
  const [first, second] = pieces.filter(({ html }) => html.trim());
  return second ? asParagraphs(pieces) : (first?.html.trim() ?? '');
}
