import type { Text } from '../../common/words/say.ts';
import { worded } from './words.ts';

/** An element that the page's template always has. */
export const part = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

/** Makes an element. Its words are set as text, never as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  words: Text = '',
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent: worded(words) });
}

export function button(className: string, words: Text, onClick: () => void): HTMLButtonElement {
  return Object.assign(element('button', className, words), { type: 'button', onclick: onClick });
}
