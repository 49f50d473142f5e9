// One click's runs of a program. They share an interpreter, unless one of them ends it.

import { type EditorLanguage, type PlannedTest, RUN_LIMITS } from '../../../common/editor.ts';
import { bytes } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import { untilStopped } from '../failure.ts';
import { patiently, request } from '../requests.ts';
import type { CodeBox } from './code-box.ts';
import { explain } from './explain.ts';
import type { RunCard } from './run-card.ts';
import type { RunPanel } from './run-panel.ts';
import type { Runtime } from './runtime.ts';
import type { Sandbox } from './sandbox.ts';

const TICK_MS = 200;
const LONG_RUN_MS = 5000;

export interface TestRun {
  test: PlannedTest;
  card: RunCard;
  /** Null if the program failed, or was not run. */
  output: Blob | null;
}

export class ProgramRun {
  /** The text at the click, so that what is sent as the source is what made the outputs. */
  readonly code: string;
  readonly language: EditorLanguage;
  private sandbox: Sandbox | null = null;
  private hasFailed = false;

  constructor(
    private readonly box: CodeBox,
    private readonly runtime: Runtime,
    readonly panel: RunPanel,
    readonly signal: AbortSignal,
  ) {
    this.code = box.text;
    this.language = box.language;
  }

  patiently<Result>(attempt: () => Promise<Result>): Promise<Result> {
    return patiently(this.signal, (words) => this.panel.tell(words, 'warn'), attempt);
  }

  async onTest(test: PlannedTest): Promise<TestRun> {
    const limit = bytes(RUN_LIMITS.inputBytes);
    const tooLarge = say('Its input is larger than the editor’s limit of {limit}. Download it instead.', { limit });
    const whyLeftOut = test.whyLeftOut ?? ((test.inputSize ?? 0) > RUN_LIMITS.inputBytes ? tooLarge : null);
    if (whyLeftOut) {
      const card = this.panel.addCard(test.name, true);
      card.leaveOut(whyLeftOut);
      return { test, card, output: null };
    }
    const { signal } = this;
    const input = await this.patiently(() => request(test.inputAddress, { signal }, (reply) => reply.arrayBuffer()));
    return { test, ...(await this.onInput(test.name, input, test.isSample)) };
  }

  async onInput(name: Text, input: ArrayBuffer, isShown: boolean): Promise<Omit<TestRun, 'test'>> {
    const sandbox = await this.liveSandbox();
    const card = this.panel.addCard(name, isShown);
    const startedAt = performance.now();
    const showTime = (): void => card.showTime(performance.now() - startedAt);
    const ticker = setInterval(showTime, TICK_MS);
    const slow = say('Still running on {test}. If the program is in a loop that never ends, press Stop.', {
      test: name,
    });
    const warner = setTimeout(() => this.panel.tell(slow), LONG_RUN_MS);
    this.panel.tell(say('Running on {test}…', { test: name }));
    try {
      const running = sandbox.run(this.code, input, (stream, printed) => card.print(stream, printed));
      const outcome = await untilStopped(this.signal, running);
      if (outcome.kind === 'done') return { card, output: card.finish() };
      const isUnedited = this.box.text === this.code;
      // Safari does not say where a mistake in JavaScript's syntax is.
      if (isUnedited && outcome.kind === 'error' && outcome.error.name === 'SyntaxError')
        outcome.error.line ??= this.box.firstUnreadableLine();
      const explanation = explain(outcome, this.language);
      card.fail(explanation, (line) => this.box.goToLine(line));
      // Only the first failure is unfolded and marked, as later ones are usually the same.
      card.root.open = !this.hasFailed;
      if (!this.hasFailed && isUnedited) this.box.markError(explanation.line);
      this.hasFailed = true;
      return { card, output: null };
    } catch (error) {
      card.showState('', say('Stopped'));
      throw error;
    } finally {
      clearInterval(ticker);
      clearTimeout(warner);
      showTime();
    }
  }

  end(): void {
    this.sandbox?.end();
    this.runtime.warm();
  }

  private async liveSandbox(): Promise<Sandbox> {
    if (this.sandbox?.isAlive) return this.sandbox;
    this.panel.tell(say('Starting…'));
    this.sandbox = await this.patiently(() => {
      const taken = this.runtime.take();
      return untilStopped(this.signal, taken).catch((error: unknown) => {
        if (this.signal.aborted) this.runtime.putBack(taken);
        throw error;
      });
    });
    return this.sandbox;
  }
}
