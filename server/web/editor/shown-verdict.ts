// A verdict, as the editor shows it on the card of a run.

import type { ShownVerdict } from '../../../common/editor.ts';
import { isValid } from '../../../common/verdict.ts';
import { value } from '../../../common/words/quantities.ts';
import { say, type Text } from '../../../common/words/say.ts';
import type { ShownOutput } from '../../domain/standings/read-outputs.ts';
import { languageOf } from '../http/languages.ts';
import type { Call } from '../http/route.ts';
import { fill } from '../http/templates.ts';

type Judged = Pick<
  ShownOutput,
  'name' | 'verdict' | 'value' | 'isOpenEnded' | 'isWithheld' | 'message' | 'adminMessage' | 'rows'
>;

interface VerdictView {
  output: Judged;
  measured: Text | null;
  pictureAddress: string | null;
}

function outcomeOf({ verdict, isOpenEnded, isWithheld }: Judged): ShownVerdict['outcome'] {
  if (isWithheld) return 'not-rejected';
  // Our own failure says nothing about the output.
  if (verdict === null || verdict === 'judge-error') return 'pending';
  if (verdict === 'accepted' && !isOpenEnded) return 'right';
  return isValid(verdict) ? 'not-rejected' : 'rejected';
}

export function shownVerdict({ request }: Call, output: Judged, pictureAddress: string | null): ShownVerdict {
  const hasValue = output.isOpenEnded && isValid(output.verdict);
  const measured = hasValue ? say('value {value}', { value: value(output.value) }) : null;
  const view: VerdictView = { output, measured, pictureAddress };
  const html = fill('partials/editor/verdict', view, { language: languageOf(request) });
  return { test: output.name, outcome: outcomeOf(output), html };
}
