const WIDTH = 30;

/** One line on a terminal, which other text passes above. Anywhere else it shows nothing. */
export class ProgressBar {
  readonly isShown = process.stderr.isTTY === true;
  private line = '';

  show(done: number, all: number, words: string): void {
    const filled = Math.floor((WIDTH * Math.min(done, all)) / (all || 1));
    this.line = `[${'#'.repeat(filled).padEnd(WIDTH, '-')}] ${words}`.slice(0, (process.stderr.columns || 80) - 1);
    this.write('');
  }

  /** `text` is whole lines. */
  write(text: string | Buffer): void {
    if (this.isShown) process.stderr.write('\r\x1b[K');
    process.stderr.write(text);
    if (this.isShown) process.stderr.write(this.line);
  }

  end(): void {
    this.line = '';
    this.write('');
  }
}
