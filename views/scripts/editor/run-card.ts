// What the editor shows of one run: what the program printed, how it ended, and the verdict.

import { say, type Text } from '../../../common/words/say.ts';
import { button, element } from '../elements.ts';
import type { Stream } from '../sandbox/protocol.ts';
import { worded } from '../words.ts';
import type { Explanation } from './explain.ts';

const MAX_SHOWN = { lines: 500, characters: 20_000 };

const codeBlock = (text = ''): HTMLPreElement => Object.assign(element('pre', '', text), { tabIndex: 0 });

/** Shows the start of a stream, as it is printed. */
class StreamBox {
  readonly root = element('div', 'stream');
  private readonly text = codeBlock();
  private readonly decoder = new TextDecoder();
  private left = { ...MAX_SHOWN };
  private isCut = false;

  constructor(label: Text) {
    this.root.append(element('small', '', label), this.text);
    this.root.hidden = true;
  }

  add(bytes: Uint8Array): void {
    if (this.isCut) return;
    // No character takes more than four bytes.
    const whole = this.decoder.decode(bytes.subarray(0, 4 * (this.left.characters + 1)), { stream: true });
    const lines = whole.slice(0, this.left.characters).split('\n', this.left.lines + 1);
    const shown = lines.join('\n');
    this.left = { lines: this.left.lines - (lines.length - 1), characters: this.left.characters - shown.length };
    this.text.append(shown);
    this.root.hidden = false;
    this.isCut = shown.length < whole.length;
    if (this.isCut) this.root.append(element('small', '', say('Only the start is shown.')));
  }
}

export class RunCard {
  readonly root = element('details', 'run');
  private readonly badge = element('span', 'badge pending', say('Running'));
  private readonly time = element('span', 'muted');
  private readonly notes = element('div', 'run-notes');
  private readonly streams: Record<Stream, StreamBox> = {
    output: new StreamBox(say('Output')),
    errors: new StreamBox(say('Error output, which is not sent')),
  };
  private readonly chunks: BlobPart[] = [];
  private downloadAddress = '';

  constructor(
    private readonly name: Text,
    isOpen: boolean,
  ) {
    const summary = element('summary', '');
    summary.append(element('bdi', '', name), ' ', this.badge, ' ', this.time);
    this.root.append(summary, this.notes, this.streams.output.root, this.streams.errors.root);
    this.root.open = isOpen;
  }

  print(stream: Stream, bytes: Uint8Array<ArrayBuffer>): void {
    this.streams[stream].add(bytes);
    if (stream === 'output') this.chunks.push(bytes);
  }

  showTime(ms: number): void {
    this.time.textContent = worded(say('{seconds} s', { seconds: Math.ceil(ms / 100) / 10 }));
  }

  showState(tone: string, words: Text): void {
    Object.assign(this.badge, { className: `badge ${tone}`, textContent: worded(words) });
  }

  /** Returns the whole output, which can also be downloaded from the card. */
  finish(): Blob {
    const output = new Blob(this.chunks.splice(0), { type: 'application/octet-stream' });
    this.showState('', say('Finished'));
    if (output.size === 0) this.notes.before(element('p', 'note warn', say('The program printed nothing.')));
    this.downloadAddress = URL.createObjectURL(output);
    const download = { href: this.downloadAddress, download: `${worded(this.name)}.out` };
    this.streams.output.root.append(Object.assign(element('a', 'hint', say('Download the output')), download));
    return output;
  }

  fail({ headline, line, help, trace }: Explanation, goToLine: (line: number) => void): void {
    this.chunks.length = 0;
    this.showState('wrong-answer', say('Failed'));
    const note = element('div', 'note bad');
    note.append(element('strong', '', headline));
    if (line)
      note.append(
        ' ',
        button('quiet small', say('Go to line {line}', { line }), () => goToLine(line)),
      );
    if (help) note.append(element('p', '', help));
    if (trace) note.append(Object.assign(codeBlock(`${trace}`.slice(0, MAX_SHOWN.characters)), { lang: 'en' }));
    this.notes.replaceChildren(note);
  }

  leaveOut(why: Text): void {
    this.showState('', say('Not run'));
    this.notes.replaceChildren(element('p', 'note', why));
  }

  /** `html` is the judge's own, and its first element is the verdict's badge. */
  showVerdict(html: string): void {
    this.notes.innerHTML = html;
    const badge = this.notes.firstElementChild;
    this.showState(badge?.classList[1] ?? '', badge?.textContent ?? '');
    badge?.remove();
  }

  dispose(): void {
    URL.revokeObjectURL(this.downloadAddress);
    this.root.remove();
  }
}
