// What the buttons do with a problem's test cases: run them, upload the outputs and show the verdicts.

import { EDITOR_LANGUAGES, type RunPlan, type ShownVerdict, type UploadReply } from '../../../common/editor.ts';
import { joined, say } from '../../../common/words/say.ts';
import { Failure } from '../failure.ts';
import { refresh } from '../refresh.ts';
import { request } from '../requests.ts';
import type { ProgramRun, TestRun } from './program-run.ts';

const NOTHING_SENT = say('Nothing was sent for the secret test cases.');

const planAt = (run: ProgramRun, address: string): Promise<RunPlan> =>
  run.patiently(() => request<RunPlan>(address, { signal: run.signal }));

async function runAll(run: ProgramRun, plan: RunPlan, samples: boolean): Promise<TestRun[]> {
  const runs: TestRun[] = [];
  for (const test of plan.tests) if (test.isSample === samples) runs.push(await run.onTest(test));
  return runs;
}

/** Uploads as the page's own forms do, and shows the verdicts that come within the judge's wait. */
async function send(
  run: ProgramRun,
  plan: RunPlan,
  runs: TestRun[],
): Promise<{ receipt: string; verdicts: ShownVerdict[] }> {
  const { panel, signal } = run;
  const body = new FormData();
  for (const { test, output } of runs) if (output) body.append(test.name, output, `${test.name}.out`);
  if (runs.some(({ test }) => !test.isSample))
    body.append('source', new Blob([run.code]), `program${EDITOR_LANGUAGES[run.language].extension}`);
  panel.tell(say('Sending…'));
  const reply = await run.patiently(() => request<UploadReply>(plan.uploadAddress, { method: 'POST', body, signal }));
  if ('id' in reply) void refresh();
  panel.tell(joined([reply.message, say('Waiting for the verdict…')]));
  const verdicts =
    'verdicts' in reply
      ? reply.verdicts
      : await run.patiently(() => request<ShownVerdict[]>(`/submissions/${reply.id}/verdicts`, { signal }));
  const cards = new Map(runs.map(({ test, card }) => [test.name, card]));
  for (const { test, html } of verdicts) cards.get(test)?.showVerdict(html);
  const firstRejected = verdicts.find(({ outcome }) => outcome === 'rejected');
  cards.get(firstRejected?.test ?? '')?.root.toggleAttribute('open', true);
  return { receipt: reply.message, verdicts };
}

type SamplesOutcome = 'none' | 'failed' | Exclude<ShownVerdict['outcome'], 'right'>;

async function trySamples(run: ProgramRun, plan: RunPlan): Promise<SamplesOutcome> {
  const runs = await runAll(run, plan, true);
  if (runs.length === 0) return 'none';
  if (!runs.some(({ output }) => output)) return 'failed';
  if (plan.whyClosed) throw new Failure(plan.whyClosed);
  const outcomes = (await send(run, plan, runs)).verdicts.map(({ outcome }) => outcome);
  if (runs.some(({ output }) => !output)) return 'failed';
  return (['rejected', 'pending'] as const).find((outcome) => outcomes.includes(outcome)) ?? 'not-rejected';
}

const SAMPLES_IN_WORDS = {
  none: [say('This problem has no samples. Try an input of your own.'), 'warn'],
  failed: [say('The program failed on a sample.'), 'bad'],
  rejected: [say('A sample is not right yet.'), 'bad'],
  pending: [say('The samples have no verdict yet.'), 'warn'],
  'not-rejected': [say('The samples pass.'), 'good'],
} as const;

export async function runSamples(run: ProgramRun, planAddress: string): Promise<void> {
  const [words, tone] = SAMPLES_IN_WORDS[await trySamples(run, await planAt(run, planAddress))];
  run.panel.tell(words, tone);
}

/** Returns the plan once the secret test cases are open, or null if the contestant would rather not start a timer. */
async function openSecrets(run: ProgramRun, planAddress: string): Promise<RunPlan | null> {
  let plan = await planAt(run, planAddress);
  if (plan.attempt) {
    if (!(await run.panel.ask(run.signal, plan.attempt.question, say('Start an attempt')))) return null;
    const { address } = plan.attempt;
    run.panel.tell(say('Getting your inputs…'));
    await run.patiently(() => request(address, { method: 'POST', signal: run.signal }));
    void refresh();
    plan = await planAt(run, planAddress);
  }
  const barrier = plan.whyClosed ?? plan.whySecretsWait;
  if (barrier) throw new Failure(joined([barrier, NOTHING_SENT]));
  return plan;
}

export async function runAndSend(run: ProgramRun, planAddress: string): Promise<void> {
  const { panel, signal } = run;
  const samples = await trySamples(run, await planAt(run, planAddress));
  const [onSamples] = SAMPLES_IN_WORDS[samples];
  if (samples === 'failed' || samples === 'rejected') throw new Failure(joined([onSamples, NOTHING_SENT]));
  const goesOn = samples !== 'pending' || (await panel.ask(signal, onSamples, say('Go on without a verdict')));
  const plan = goesOn && (await openSecrets(run, planAddress));
  if (!plan) return panel.tell(NOTHING_SENT, 'warn');

  panel.foldCards();
  const runs = await runAll(run, plan, false);
  const missing = runs.filter(({ output }) => !output).length;
  const lacking = say('Secret test cases without an output: {missing} of {all}.', {
    missing,
    all: runs.length,
  });
  if (missing === runs.length) throw new Failure(joined([lacking, NOTHING_SENT]));
  const needsConsent = missing > 0 && plan.costOfPartial;
  if (needsConsent && !(await panel.ask(signal, joined([lacking, plan.costOfPartial]), say('Send the rest'))))
    return panel.tell(NOTHING_SENT, 'warn');

  const { receipt, verdicts } = await send(run, plan, runs);
  const rejected = verdicts.filter(({ outcome }) => outcome === 'rejected').length;
  const isPending = verdicts.some(({ outcome }) => outcome === 'pending');
  const words = [
    missing === 0 && verdicts.every(({ outcome }) => outcome === 'right') && say('All the outputs are right.'),
    receipt,
    missing > 0 && lacking,
    rejected > 0 && say('{rejected, plural, one {# output is} other {# outputs are}} not right.', { rejected }),
    isPending && say('The table of test cases will show the verdicts.'),
  ];
  panel.tell(joined(words), rejected > 0 ? 'bad' : missing > 0 || isPending ? 'warn' : 'good');
}
