// The contestant's code in each language: loading it, switching between them, and showing whether it is saved.

import type { EditorLanguage, SavedCode } from '../../../common/editor.ts';
import { joined, say } from '../../../common/words/say.ts';
import { button, element, part } from '../elements.ts';
import { worded } from '../words.ts';
import { CodeBox, type CodeBoxOptions } from './code-box.ts';
import { fetchCode, Saver } from './saver.ts';

export class Workspace {
  readonly box: CodeBox;
  private readonly savers = new Map<EditorLanguage, Saver>();

  constructor(
    private readonly address: string,
    first: SavedCode,
    options: Omit<CodeBoxOptions, 'onBlur'>,
  ) {
    const onEdit = (language: EditorLanguage): void => {
      this.savers.get(language)?.edited();
      options.onEdit(language);
    };
    this.box = new CodeBox({ ...options, onEdit, onBlur: () => this.saveNow() }, first.language, first.text);
    this.addSaver(first);
    document.addEventListener('visibilitychange', () => (document.hidden ? this.saveNow() : this.catchUp()));
    addEventListener('focus', () => this.catchUp());
    addEventListener('online', () => this.saveNow());
    const holdPage = (event: Event): void => {
      if (![...this.savers.values()].some(({ isUnsaved }) => isUnsaved)) return;
      this.saveNow();
      event.preventDefault();
    };
    addEventListener('beforeunload', holdPage);
    document.addEventListener('signed-out', holdPage);
  }

  saveNow(): void {
    for (const saver of this.savers.values()) void saver.save();
  }

  async switchTo(language: EditorLanguage): Promise<void> {
    const saved = this.savers.get(language)?.saved ?? (await fetchCode(this.address, language));
    this.box.switchTo(language, saved.text);
    if (!this.savers.has(language)) this.addSaver(saved);
    this.showState();
  }

  private addSaver(saved: SavedCode): void {
    const { language } = saved;
    // CodeMirror makes all line ends alike, which is no edit.
    const shown = { ...saved, text: this.box.textIn(language) };
    const textNow = (): string => this.box.textIn(language);
    this.savers.set(language, new Saver(this.address, shown, textNow, () => this.showState()));
  }

  private take(saver: Saver, theirs: SavedCode): void {
    this.box.replaceText(theirs.text);
    saver.goOnFrom({ ...theirs, text: this.box.text });
    void saver.save();
  }

  /** Shows what was typed in another tab or on another device meanwhile. */
  private async catchUp(): Promise<void> {
    const saver = this.savers.get(this.box.language);
    const theirs = await saver?.newerElsewhere();
    if (saver && theirs?.language === this.box.language) this.take(saver, theirs);
  }

  private showState(): void {
    const saver = this.savers.get(this.box.language);
    if (!saver) return;
    const { state, saved } = saver;
    const words = {
      saved: saved.version > 0 ? say('Saved') : '',
      saving: say('Saving…'),
      failed: say('Not saved yet'),
      conflict: say('Not saved yet'),
    };
    part('save-state').textContent = worded(words[state.kind]);
    const alert = part('save-alert');
    if (state.kind === 'conflict') alert.replaceChildren(this.conflictNote(saver, state.theirs));
    else if (state.kind !== 'failed') alert.replaceChildren();
    else {
      const note = element('p', 'note warn', joined([say('Your code is not saved yet.'), state.why]));
      // A screen reader would read the note again at each retry.
      if (alert.textContent !== note.textContent) alert.replaceChildren(note);
    }
  }

  private conflictNote(saver: Saver, theirs: SavedCode): HTMLElement {
    const note = element('div', 'note warn');
    const buttons = element('div', 'actions');
    buttons.append(
      button('', say('Keep this code'), () => saver.goOnFrom(theirs)),
      button('quiet', say('Use the other code'), () => this.take(saver, theirs)),
    );
    const other = Object.assign(element('pre', '', theirs.text), { tabIndex: 0 });
    note.append(
      element('p', '', say('Other code has been saved in another tab or on another device:')),
      other,
      buttons,
    );
    return note;
  }
}
