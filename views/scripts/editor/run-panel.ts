// The part of the editor below its buttons: a line of status, any question, and a card for each run.

import { say, type Text } from '../../../common/words/say.ts';
import { button, element, part } from '../elements.ts';
import { untilStopped } from '../failure.ts';
import { worded } from '../words.ts';
import { RunCard } from './run-card.ts';

export class RunPanel {
  private cards: RunCard[] = [];

  clear(): void {
    for (const card of this.cards.splice(0)) card.dispose();
    this.tell('');
  }

  tell(words: Text, tone: 'plain' | 'good' | 'warn' | 'bad' = 'plain'): void {
    const className = tone === 'plain' ? 'hint' : `note ${tone}`;
    Object.assign(part('run-status'), { className, textContent: worded(words) });
  }

  /** Folds the cards so far, so that later ones are in view on a small screen. */
  foldCards(): void {
    for (const { root } of this.cards) root.open = false;
  }

  reveal(): void {
    part('run-status').scrollIntoView({ block: 'nearest' });
  }

  addCard(name: Text, isOpen: boolean): RunCard {
    const card = new RunCard(name, isOpen);
    this.cards.push(card);
    part('runs').append(card.root);
    return card;
  }

  /** The focus goes to the question and not to a button, so that a key pressed twice agrees to nothing. */
  async ask(signal: AbortSignal, question: Text, yes: Text): Promise<boolean> {
    const box = Object.assign(element('div', 'note warn'), { id: 'run-question', tabIndex: -1 });
    const buttons = element('div', 'actions');
    box.append(element('p', '', question), buttons);
    const answer = new Promise<boolean>((resolve) =>
      buttons.append(
        button('', yes, () => resolve(true)),
        button('quiet', say('Not now'), () => resolve(false)),
      ),
    );
    const focused = document.activeElement as HTMLElement | null;
    this.tell('');
    part('run-status').after(box);
    box.focus();
    return untilStopped(signal, answer).finally(() => {
      box.remove();
      focused?.focus({ preventScroll: true });
    });
  }
}
