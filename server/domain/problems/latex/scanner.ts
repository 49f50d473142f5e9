/** The statement uses something that we cannot show faithfully. */
export class BeyondSubset extends Error {}

/** A position in LaTeX source that only ever moves forward, which keeps rendering linear. */
export class Scanner {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Whether a sticky pattern matches here. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  /** Moves past a sticky pattern if it matches here, and returns its first group, or else the whole match. */
  take(pattern: RegExp): string | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (!match) return null;
    this.at = pattern.lastIndex;
    return match[1] ?? match[0];
  }

  expect(pattern: RegExp): string {
    const taken = this.take(pattern);
    if (taken === null) throw new BeyondSubset();
    return taken;
  }

  /** The text up to `end`, with nothing in it interpreted. */
  verbatimUntil(end: string): string {
    const found = this.text.indexOf(end, this.at);
    if (found < 0) throw new BeyondSubset();
    const taken = this.text.slice(this.at, found);
    this.at = found + end.length;
    return taken;
  }

  /** The source up to an `end` that is neither escaped nor inside braces. Where asked, comments are left out. */
  sourceUntil(end: string, comments: 'drop-comments' | 'keep-percent'): string {
    let source = '';
    for (let depth = 0; depth > 0 || !this.text.startsWith(end, this.at); ) {
      if (comments === 'drop-comments' && this.take(/%.*\n?/y) !== null) continue;
      const piece = this.expect(/[a-zA-Z\d]+|\\?./sy);
      if (piece === '{') depth += 1;
      if (piece === '}' && --depth < 0) throw new BeyondSubset();
      source += piece;
    }
    this.at += end.length;
    return source;
  }

  /** A braced argument that is a name or an address rather than text. */
  rawArgument(): string {
    this.expect(/\s*\{/y);
    return this.sourceUntil('}', 'keep-percent');
  }

  skipOptions(): void {
    if (this.take(/[ \t]*\[/y) !== null) this.sourceUntil(']', 'drop-comments');
  }
}
