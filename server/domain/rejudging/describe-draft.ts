import { score } from '../../../common/format.ts';
import { namesOrCount, testCasesInWords } from '../../../common/words/notice-phrases.ts';
import type { App } from '../../base/app.ts';
import { changedParts } from '../problems/compare-revisions.ts';
import type { TestSettings } from '../problems/model.ts';
import { type Draft, liveRevision } from './drafts.ts';
import { type TestState, testStates } from './test-states.ts';

const MAX_DETAILED = 2;
const list = new Intl.ListFormat('en-GB');

/** What the draft does to one test case. */
export function editInWords(test: TestState): string {
  const { live, change, kind, settings } = test;
  if (!live || change !== 'changed') return change === 'added' ? `A new ${kind} test case` : 'Removed';
  const worth = ({ maxScore }: TestSettings): string => (maxScore === null ? 'unbounded' : score(maxScore));
  const before = worth(live.settings);
  const after = worth(settings);
  const edits = [
    test.input?.hash !== live.input.hash && 'another input',
    test.suppliedAnswer?.hash !== live.suppliedAnswer?.hash && 'another answer',
    kind !== live.kind && `${live.kind} → ${kind}`,
    settings.maxScore !== live.settings.maxScore && `points ${before} → ${after}`,
    settings.target !== live.settings.target &&
      `target ${live.settings.target ?? 'none'} → ${settings.target ?? 'none'}`,
    settings.group !== live.settings.group && `group ${live.settings.group || 'none'} → ${settings.group || 'none'}`,
  ];
  return capitalised(edits.filter(Boolean).join(', ') || 'other settings');
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Describes the draft. Empty while it changes nothing. */
export function draftInWords(app: App, { problemId, rules, judgesAgain }: Draft): string {
  const live = liveRevision(app, problemId).rules;
  const tests = testStates(app, problemId);
  const said = (verb: string, change: TestState['change']): string | false => {
    const touched = tests.filter((test) => test.change === change);
    const isDetailed = change === 'changed' && touched.length <= MAX_DETAILED;
    const names = touched.map((test) => (isDetailed ? `${test.name} (${editInWords(test).toLowerCase()})` : test.name));
    return names.length > 0 && `${verb} ${testCasesInWords(namesOrCount(names))}`;
  };
  const parts = [
    rules && `changed the ${list.format(changedParts(live, rules)) || 'rules'}`,
    rules?.solverOverrules && !live.solverOverrules && "the solver's answers replace the supplied ones",
    said('added', 'added'),
    said('edited', 'changed'),
    said('removed', 'removed'),
  ];
  return capitalised(parts.filter(Boolean).join('; ') || (judgesAgain ? 'judged again' : ''));
}
