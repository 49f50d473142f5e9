// The box in which code is typed, which is CodeMirror.

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, redo, undo } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { python } from '@codemirror/lang-python';
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from '@codemirror/language';
import { EditorState, type Extension, StateEffect, StateField } from '@codemirror/state';
import {
  type Command,
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { EditorLanguage } from '../../../common/editor.ts';

const LANGUAGE_SUPPORT: Record<EditorLanguage, () => Extension> = {
  python: () => [python(), indentUnit.of('    ')],
  javascript: () => [javascript(), indentUnit.of('  ')],
};

/** For keyboards on a screen, which have no Tab and no Ctrl. */
export const COMMANDS: Record<string, Command> = { indentLess, indentMore, undo, redo };

const setErrorLine = StateEffect.define<DecorationSet>();

/** The mark on an error's line goes at the next edit, which may have mended it. */
const errorLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { docChanged, effects }) =>
    effects.find((effect) => effect.is(setErrorLine))?.value ?? (docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

export interface CodeBoxOptions {
  parent: HTMLElement;
  /** Lets CodeMirror's own styles through the content security policy. */
  nonce: string;
  label: string;
  onEdit(language: EditorLanguage): void;
  onRun(): void;
  onBlur(): void;
}

export class CodeBox {
  readonly view: EditorView;
  /** The language that is not shown keeps its text and its history of edits here. */
  private readonly states = new Map<EditorLanguage, EditorState>();

  constructor(
    private readonly options: CodeBoxOptions,
    public language: EditorLanguage,
    text: string,
  ) {
    this.view = new EditorView({ parent: options.parent, state: this.newState(language, text) });
  }

  get text(): string {
    return this.textIn(this.language);
  }

  textIn(language: EditorLanguage): string {
    return `${(language === this.language ? this.view.state : this.states.get(language))?.doc ?? ''}`;
  }

  /** `text` is used only the first time that a language is shown. */
  switchTo(language: EditorLanguage, text: string): void {
    this.states.set(this.language, this.view.state);
    this.language = language;
    this.view.setState(this.states.get(language) ?? this.newState(language, text));
  }

  /** This counts as an edit, so it can be undone. */
  replaceText(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  markError(line: number | null): void {
    const marks = line ? [Decoration.line({ class: 'error-line' }).range(this.startOf(line))] : [];
    this.view.dispatch({ effects: setErrorLine.of(Decoration.set(marks)) });
  }

  /** The first line that the highlighter's parser cannot read. */
  firstUnreadableLine(): number | null {
    const { state } = this.view;
    const node = syntaxTree(state).cursor();
    while (node.next()) if (node.type.isError) return state.doc.lineAt(node.from).number;
    return null;
  }

  goToLine(line: number): void {
    this.view.dispatch({ selection: { anchor: this.startOf(line) }, scrollIntoView: true });
    this.view.focus();
  }

  private startOf(line: number): number {
    const { doc } = this.view.state;
    return doc.line(Math.min(Math.max(1, line), doc.lines)).from;
  }

  private newState(language: EditorLanguage, doc: string): EditorState {
    const { nonce, label, onEdit, onRun, onBlur } = this.options;
    const run = (): boolean => {
      onRun();
      return true;
    };
    const keys = [
      { key: 'Mod-Enter', run },
      // After Escape, CodeMirror lets Tab leave the box.
      { key: 'Tab', run: indentMore, shift: indentLess },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ];
    const extensions = [
      LANGUAGE_SUPPORT[language](),
      [lineNumbers(), highlightSpecialChars(), history(), indentOnInput(), bracketMatching(), closeBrackets()],
      [errorLine, syntaxHighlighting(classHighlighter), keymap.of(keys), EditorView.lineWrapping],
      EditorView.cspNonce.of(nonce),
      EditorView.contentAttributes.of({ 'aria-label': label, 'aria-describedby': 'editor-keys', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(language)),
      EditorView.domEventHandlers({ blur: onBlur }),
    ];
    return EditorState.create({ doc, extensions });
  }
}
