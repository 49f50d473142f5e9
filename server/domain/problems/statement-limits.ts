/** What showing one statement may take. */
export const STATEMENT_LIMITS = {
  htmlCharacters: 2_000_000,
  formulaCharacters: 50_000,
  /** For a formula that defines macros: its length, times the number of expansions. */
  expandedCharacters: 200_000,
  seconds: 10,
  memoryMib: 256,
};

/** The message names the limit and the remedy. */
export class PastLimit extends Error {}

export function requireRoomFor(htmlCharacters: number): void {
  const most = STATEMENT_LIMITS.htmlCharacters;
  if (htmlCharacters <= most) return;
  throw new PastLimit(
    `As a page, the statement passes the limit of ${most.toLocaleString('en')} characters of HTML. ` +
      'Shorten it, or give it as a PDF.',
  );
}
