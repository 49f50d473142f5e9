import { runInNewContext } from 'node:vm';
import { unescapeAll } from 'markdown-it/lib/common/utils.mjs';
import { highlight } from './highlight.ts';
import { STATEMENT_LIMITS } from './statement-limits.ts';

/** Every renderer marks a block of code in this way, and escapes its text. */
const BLOCK = /<pre><code class="language-([\w+#-]{1,30})">([^<]*)<\/code><\/pre>/g;
const ENTITY = /&#?\w{1,8};/g;
const MAX_MS = 2000;

function highlighted(block: string, language: string, escaped: string): string {
  const code = highlight(escaped.replace(ENTITY, unescapeAll), language);
  return code === null ? block : `<pre class="listing" tabindex="0"><code>${code}</code></pre>`;
}

/** Colours the code in rendered HTML. Colour is never worth losing the page, so past a limit the code stays plain. */
export function withHighlighting(html: string): string {
  try {
    // Only a script's time limit can interrupt a slow grammar.
    const work = (): string => html.replace(BLOCK, highlighted);
    const coloured: string = runInNewContext('work()', { work }, { timeout: MAX_MS });
    return coloured.length <= STATEMENT_LIMITS.htmlCharacters ? coloured : html;
  } catch (error) {
    const isTooSlow = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    if (isTooSlow || error instanceof RangeError) return html;
    throw error;
  }
}
