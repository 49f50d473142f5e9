// Adds a preview, drag and drop, and progress to upload forms that also work without it.

import type { Rivals } from '../../common/rival-files.ts';
import { own, say } from '../../common/words/say.ts';
import { openAfresh } from './account.ts';
import { addChoice, type Choice, type ChosenFile, choiceOf, droppedIn, pickedIn } from './chosen-files.ts';
import { enableCopying } from './copy.ts';
import { button, element, part } from './elements.ts';
import { showChosenFiles } from './file-fields.ts';
import { openHintsInPlace } from './hints.ts';
import { refresh } from './refresh.ts';
import { type Preview, type PreviewLine, previewOf } from './upload-preview.ts';
import { worded } from './words.ts';

/** What each form is about to send, once a file has been chosen in it. */
const chosenIn = new WeakMap<HTMLFormElement, { choice: Choice; tests: Preview['tests'] }>();

const latestPreviewIn = new WeakMap<HTMLFormElement, Promise<Preview>>();

const statusOf = (form: HTMLFormElement): Element | null => form.querySelector('.upload-status');

const paragraph = ({ text, tone }: PreviewLine): HTMLElement => element('p', tone, text);

function show(form: HTMLFormElement, lines: PreviewLine[], ...more: Node[]): void {
  statusOf(form)?.replaceChildren(...lines.map(paragraph), ...more);
}

function allowSending(form: HTMLFormElement, allowed: boolean): void {
  form.querySelector('button:not([type=button])')?.toggleAttribute('disabled', !allowed);
}

const promptOption = (): HTMLOptionElement =>
  Object.assign(new Option(worded(say('Choose one')), '?'), { disabled: true });

function testPicker({ path, test }: { path: string; test: string | null }, tests: string[]): HTMLSelectElement {
  const select = element('select', '');
  select.ariaLabel = worded(say('Test case for {file}', { file: own(path) }));
  select.dataset.path = path;
  if (test === null) select.add(promptOption());
  select.add(new Option(worded(say('Leave it out')), ''));
  for (const name of tests) select.add(new Option(name));
  select.value = test ?? '?';
  return select;
}

function filePicker({ paths }: Rivals, question: PreviewLine['text']): HTMLSelectElement {
  const select = element('select', '');
  select.ariaLabel = worded(question);
  select.add(promptOption());
  for (const path of paths) select.add(new Option(path, path));
  select.add(new Option(worded(say('Leave it out')), ''));
  select.value = '?';
  return select;
}

/** `slot` is the test case whose own form it is. */
async function preview(form: HTMLFormElement, choice: Choice, slot: string | null = null): Promise<void> {
  const { tests = '', whole = '', fileBytes, totalBytes } = document.getElementById('upload-many')?.dataset ?? {};
  const rules = {
    tests: tests.split(' '),
    whole: whole.match(/\S+/g) ?? [],
    fileBytes: Number(fileBytes),
    totalBytes: Number(totalBytes),
  };
  allowSending(form, false);
  const previewing = previewOf(choice, slot, rules);
  latestPreviewIn.set(form, previewing);
  const { lines, strays, tests: found } = await previewing;
  // Listing a zip takes a while, and must not replace the files that were chosen meanwhile.
  if (latestPreviewIn.get(form) !== previewing) return;
  if (!slot) chosenIn.set(form, { choice, tests: found });
  const assign = async (paths: string[], testOf: (path: string) => string): Promise<void> => {
    for (const path of paths) choice.assigned.set(path, testOf(path));
    await preview(form, choice);
    const pickers = [...form.querySelectorAll('select')];
    (pickers.find(({ dataset }) => dataset.path === paths[0]) ?? form.querySelector('button'))?.focus();
  };
  const pickerFor = ({ text, pick, rivals }: PreviewLine): HTMLSelectElement | undefined => {
    const picker = pick ? testPicker(pick, rules.tests) : rivals && filePicker(rivals, text);
    picker?.addEventListener('change', () => {
      if (pick) void assign([pick.path], () => picker.value);
      else if (rivals) void assign(rivals.paths, (path) => (path === picker.value ? rivals.test : ''));
    });
    return picker;
  };
  const nodes = lines.map((line) => {
    const node = paragraph(line);
    const picker = pickerFor(line);
    if (!picker) return node;
    node.classList.add('assign');
    node.append(picker);
    return node;
  });
  if (strays.length > 1 && !slot)
    nodes.push(button('quiet small', say('Leave out all that match nothing'), () => void assign(strays, () => '')));
  statusOf(form)?.replaceChildren(...nodes);
  allowSending(form, !lines.some(({ tone }) => tone === 'error'));
}

/** The form's own file field shows how many there are. */
function takeFiles(form: HTMLFormElement, files: ChosenFile[]): Promise<void> {
  const choice = choiceOf(files);
  const list = new DataTransfer();
  for (const { file } of choice.files) list.items.add(file);
  part<HTMLInputElement>('files').files = list.files;
  showChosenFiles();
  return preview(form, choice);
}

function send(form: HTMLFormElement): void {
  const bar = Object.assign(document.createElement('progress'), { ariaLabel: worded(say('Upload progress')) });
  const focused = document.activeElement;
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
  request.onloadend = () => {
    form.classList.remove('sending');
    allowSending(form, true);
    // Disabling the button took the focus from it.
    if (focused instanceof HTMLElement && document.activeElement === document.body)
      focused.focus({ preventScroll: true });
    if (request.status === 202) {
      chosenIn.delete(form);
      // The test case that was chosen stays, for the next try.
      for (const field of form.querySelectorAll<HTMLInputElement>('input, textarea')) field.value = '';
      showChosenFiles();
      show(form, [{ text: request.response.message, tone: 'plain' }]);
      void refresh();
      return;
    }
    // Browsers also fail an upload whose file was written again after it was chosen.
    const unsure = say(
      'The upload did not get through. Choose the file again and resend it: sending twice costs nothing.',
    );
    const { code, message = unsure } = request.response?.error ?? {};
    const signIn = button('', say('Sign in'), openAfresh);
    if (code === 'not-signed-in')
      show(form, [{ text: say('Your sign-in has ended. Nothing was sent.'), tone: 'error' }], signIn);
    else show(form, [{ text: message, tone: 'error' }]);
    // "Try again in…" goes when its wait is over. A wait for a verdict has no known end.
    const note = form.querySelector('.upload-status p');
    const seconds = Number(request.getResponseHeader('Retry-After'));
    if (request.status === 429 && seconds > 0 && code !== 'verdict-pending')
      setTimeout(() => note?.remove(), 1000 * seconds);
  };
  request.open('POST', form.getAttribute('action') ?? '');
  request.setRequestHeader('Accept', 'application/json');
  request.responseType = 'json';
  const body = new FormData(form);
  const chosen = chosenIn.get(form);
  if (chosen) addChoice(body, chosen.choice, chosen.tests);
  request.send(body);
  form.classList.add('sending');
  allowSending(form, false);
  show(form, [{ text: say('Sending…'), tone: 'plain' }], bar);
}

function uploadFormOf({ target }: Event): HTMLFormElement | null {
  return target instanceof Element ? target.closest<HTMLFormElement>('form[data-upload]') : null;
}

// The listeners are on the document, since a refresh may add rows.
document.addEventListener('change', (event) => {
  const form = uploadFormOf(event);
  const { target: input } = event;
  if (!form || !(input instanceof HTMLInputElement) || input.type !== 'file' || input.name === 'source') return;
  const files = pickedIn(input);
  if (files.length === 0) {
    chosenIn.delete(form);
    show(form, []);
    allowSending(form, true);
  } else if (input.name === 'files') void preview(form, choiceOf(files));
  else void preview(form, { files, assigned: new Map() }, input.name);
});

const folderInput = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
folderInput.onchange = () => {
  void takeFiles(part('drop-zone'), pickedIn(folderInput));
  // The same folder can then be chosen again, with new outputs in it.
  folderInput.value = '';
};

const offerFolders = (): void => document.getElementById('choose-folder')?.removeAttribute('hidden');
offerFolders();
document.addEventListener('refreshed', offerFolders);

document.addEventListener('submit', (event) => {
  const form = uploadFormOf(event);
  if (!form) return;
  event.preventDefault();
  if (!form.classList.contains('sending')) send(form);
});

for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    const form = uploadFormOf(event);
    if (!form?.classList.contains('drop-zone')) return;
    event.preventDefault();
    form.classList.toggle('hovered', type === 'dragover');
    if (type !== 'drop' || !event.dataTransfer) return;
    void droppedIn(event.dataTransfer).then((files) => takeFiles(form, files));
  });
}

document.addEventListener('click', async ({ target }) => {
  if (target instanceof Element && target.id === 'choose-folder') folderInput.click();
  const opener = target instanceof Element && target.closest<HTMLElement>('[data-view-input]');
  if (opener) await (await import('./input-viewer.ts')).viewInput(opener.dataset);
});

// These come with this script, so that a problem's page loads no other.
enableCopying();
openHintsInPlace();
