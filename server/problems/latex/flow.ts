/** HTML that is safe already. A block cannot stand inside a paragraph, and an empty one just ends the paragraph. */
export interface Piece {
  html: string;
  isBlock: boolean;
}

export const inline = (html: string): Piece[] => [{ html, isBlock: false }];

export const block = (html: string): Piece[] => [{ html, isBlock: true }];

export const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Joins each run of inline pieces into one. */
function joined(pieces: Piece[]): Piece[] {
  const runs: Piece[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    if (last && !last.isBlock && !piece.isBlock) last.html += piece.html;
    else runs.push({ ...piece });
  }
  return runs;
}

/** Sets the text among the pieces in an element, and leaves the blocks between as they are. */
export function styled(tag: string, pieces: Piece[]): Piece[] {
  return joined(pieces).map(({ html, isBlock }) => ({
    html: isBlock || !html.trim() ? html : `<${tag}>${html}</${tag}>`,
    isBlock,
  }));
}

export function asParagraphs(pieces: Piece[]): string {
  return joined(pieces)
    .filter(({ html }) => html.trim())
    .map(({ html, isBlock }) => (isBlock ? html : `<p>${html.trim()}</p>`))
    .join('\n');
}

/** For a list item, a cell or a caption, where a lone paragraph needs no element. */
export function asContent(pieces: Piece[]): string {
  const [first, second] = joined(pieces).filter(({ html }) => html.trim());
  return second ? asParagraphs(pieces) : (first?.html.trim() ?? '');
}
