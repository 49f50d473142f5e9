// Connects the editor's buttons to its code box, its interpreters and the judge.

import { EDITOR_LANGUAGES, type EditorLanguage, type Runtimes } from '../../common/editor.ts';
import { getOrInsert } from '../../common/maps.ts';
import { joined, say, type Text } from '../../common/words/say.ts';
import { COMMANDS } from './editor/code-box.ts';
import { hasCrashed, markRunning } from './editor/crash-mark.ts';
import { OUT_OF_MEMORY } from './editor/explain.ts';
import { ProgramRun } from './editor/program-run.ts';
import { RunPanel } from './editor/run-panel.ts';
import { Runtime } from './editor/runtime.ts';
import { fetchCode } from './editor/saver.ts';
import { runAndSend, runSamples } from './editor/send-runs.ts';
import { Workspace } from './editor/workspace.ts';
import { part } from './elements.ts';
import { Failure } from './failure.ts';
import { patiently } from './requests.ts';
import { worded } from './words.ts';

const { codeAddress = '', planAddress = '', nonce = '', ...data } = part('editor-body').dataset;
const runtimeFiles: Runtimes = JSON.parse(data.runtimes ?? '');
const starters: Record<EditorLanguage, string> = JSON.parse(data.starters ?? '');
const languageChoice = part<HTMLSelectElement>('editor-language');
const panel = new RunPanel();
const runtimes = new Map<EditorLanguage, Runtime>();
let running: AbortController | null = null;

function showProgress(language: EditorLanguage, share: number | null): void {
  const { name } = EDITOR_LANGUAGES[language];
  const bar = part<HTMLProgressElement>('runtime-progress');
  part('runtime').hidden = share === null;
  part('runtime-label').textContent = worded(say('Getting {language} ready…', { language: name }));
  // Once the download is done, nothing says how far the start has come.
  if (share !== null && share < 1) bar.value = share;
  else bar.removeAttribute('value');
}

function runtimeOf(language: EditorLanguage): Runtime {
  const { frameAddress, files } = runtimeFiles;
  const onProgress = (share: number | null): void => showProgress(language, share);
  return getOrInsert(runtimes, language, () => new Runtime(frameAddress, files[language], onProgress));
}

/** The buttons are not really disabled, since that would take the keyboard's focus from them. */
function showControls(language: EditorLanguage): void {
  for (const control of part('editor').querySelectorAll('[data-runs]'))
    control.setAttribute('aria-disabled', `${!!running}`);
  part('stop').setAttribute('aria-disabled', `${!running}`);
  Object.assign(languageChoice, { disabled: running !== null, value: language });
  for (const hint of part('editor').querySelectorAll<HTMLElement>('[data-hint-for]'))
    hint.hidden = hint.dataset.hintFor !== language;
}

function showFailure(error: unknown): void {
  panel.tell(error instanceof Failure ? error.words : `${error}`, 'bad');
}

async function perform(workspace: Workspace, work: (run: ProgramRun) => Promise<void>): Promise<void> {
  if (running) return;
  const { box } = workspace;
  workspace.saveNow();
  markRunning(true);
  running = new AbortController();
  const runtime = runtimeOf(box.language);
  const run = new ProgramRun(box, runtime, panel, running.signal);
  runtime.warm();
  panel.clear();
  panel.reveal();
  box.markError(null);
  showControls(box.language);
  try {
    await work(run);
  } catch (error) {
    if (run.signal.aborted) panel.tell(say('Stopped'), 'warn');
    else showFailure(error);
  } finally {
    run.end();
    markRunning(false);
    running = null;
    showControls(box.language);
  }
}

async function runOwnInput(run: ProgramRun): Promise<void> {
  const typed = part<HTMLTextAreaElement>('own-input').value;
  const input = new TextEncoder().encode(typed.replace(/([^\n])$/, '$1\n'));
  await run.onInput(say('Your input'), input.buffer, true);
  panel.tell('');
}

async function switchLanguage(workspace: Workspace): Promise<void> {
  const before = workspace.box.language;
  panel.clear();
  await workspace.switchTo(languageChoice.value as EditorLanguage).then(
    () => runtimeOf(before).cool(),
    () => panel.tell(say('Your code in that language could not be loaded. Try again.'), 'bad'),
  );
  showControls(workspace.box.language);
}

async function open(): Promise<void> {
  const tell = (words: Text): void => panel.tell(words, 'warn');
  const saved = await patiently(new AbortController().signal, tell, () => fetchCode(codeAddress));
  const workspace: Workspace = new Workspace(codeAddress, saved, {
    parent: part('code'),
    nonce,
    label: worded(say('Your program')),
    // The runtime is fetched only for somebody who really writes code here.
    onEdit: (language) => running ?? runtimeOf(language).warm(),
    onRun: () => part('run-samples').click(),
  });
  const { box } = workspace;
  const actions: Record<string, () => unknown> = {
    'run-samples': () => perform(workspace, (run) => runSamples(run, planAddress)),
    'run-and-send': () => perform(workspace, (run) => runAndSend(run, planAddress)),
    'run-own': () => perform(workspace, runOwnInput),
    stop: () => running?.abort(),
    'start-again': () => box.replaceText(starters[box.language]),
  };
  for (const [id, action] of Object.entries(actions)) part(id).addEventListener('click', action);
  for (const key of part('editor').querySelectorAll<HTMLElement>('[data-command]')) {
    // The focus stays in the box, so that a keyboard on the screen stays open.
    key.addEventListener('mousedown', (event) => event.preventDefault());
    key.addEventListener('click', () => COMMANDS[key.dataset.command ?? '']?.(box.view));
  }
  languageChoice.addEventListener('change', () => switchLanguage(workspace));
  panel.clear();
  if (hasCrashed)
    panel.tell(joined([say('The browser closed this page while your program was running.'), OUT_OF_MEMORY]), 'bad');
  showControls(box.language);
}

open().catch(showFailure);
