// Saves one language's code on the judge as it is typed. Nothing is kept in the browser, which the next pupil may use.

import { MAX_CODE_BYTES, type SavedCode } from '../../../common/editor.ts';
import { bytes } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { Failure } from '../failure.ts';
import { request } from '../requests.ts';
import { timeoutSignal } from '../timeout-signal.ts';

const DELAY_MS = 1500;
const RETRY_MS = 3000;

export type SaveState =
  | { kind: 'saved' | 'saving' }
  | { kind: 'failed'; why: Text }
  /** Another tab or device has saved a text that this one has not seen. */
  | { kind: 'conflict'; theirs: SavedCode };

export function fetchCode(address: string, language?: string, init: RequestInit = {}): Promise<SavedCode> {
  return request(language ? `${address}&language=${language}` : address, init);
}

export class Saver {
  state: SaveState = { kind: 'saved' };
  private timer: number | undefined;
  private isBusy = false;
  /** Texts that were sent and got no reply. The judge may have them, which is then no conflict. */
  private readonly unconfirmed = new Set<string>();

  constructor(
    private readonly address: string,
    public saved: SavedCode,
    private readonly currentText: () => string,
    private readonly onState: () => void,
  ) {}

  get isUnsaved(): boolean {
    return this.currentText() !== this.saved.text || this.unconfirmed.size > 0;
  }

  /** A save that is due is not put off by more typing, so steady typing is saved too. */
  edited(): void {
    if (this.state.kind === 'saved' && this.isUnsaved) this.setState({ kind: 'saving' });
    this.timer ??= window.setTimeout(() => this.save(), DELAY_MS);
  }

  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.isBusy || this.state.kind === 'conflict') return;
    this.isBusy = true;
    try {
      this.setState(await this.put());
    } catch (error) {
      this.setState({ kind: 'failed', why: (error as Failure).words });
    } finally {
      this.isBusy = false;
    }
    const { kind } = this.state;
    if (kind === 'saving' || kind === 'failed')
      this.timer ??= window.setTimeout(() => this.save(), kind === 'saving' ? DELAY_MS : RETRY_MS);
  }

  /** Returns what has been saved elsewhere since, if nothing typed here would be lost by taking it. */
  async newerElsewhere(): Promise<SavedCode | null> {
    const found = await fetchCode(this.address, this.saved.language).catch(() => null);
    return found && found.version > this.saved.version && !this.isUnsaved && !this.isBusy ? found : null;
  }

  /** Takes note of a text that was saved elsewhere. Whatever the box then holds is saved over it. */
  goOnFrom(theirs: SavedCode): void {
    this.saved = theirs;
    this.unconfirmed.clear();
    this.setState({ kind: 'saving' });
    this.edited();
  }

  private setState(state: SaveState): void {
    this.state = state;
    this.onState();
  }

  private async put(): Promise<SaveState> {
    if (!this.isUnsaved) return { kind: 'saved' };
    const text = this.currentText();
    if (new Blob([text]).size > MAX_CODE_BYTES)
      throw new Failure(say('Code is saved only up to {limit}. Shorten it.', { limit: bytes(MAX_CODE_BYTES) }));
    const signal = timeoutSignal();
    const { language, version } = this.saved;
    try {
      this.unconfirmed.add(text);
      const body = new URLSearchParams({ language, version: `${version}`, text });
      this.saved = await request(this.address, { method: 'POST', body, signal });
    } catch (error) {
      if ((error as Failure).code !== 'code-changed') throw error;
      const theirs = await fetchCode(this.address, language, { signal });
      if (!this.unconfirmed.has(theirs.text)) return { kind: 'conflict', theirs };
      this.saved = theirs;
    }
    this.unconfirmed.clear();
    return { kind: this.isUnsaved ? 'saving' : 'saved' };
  }
}
