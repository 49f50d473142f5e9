// Shows the statement as it will look, while it is typed.
const TYPING_PAUSE_MS = 300;

const editor = document.getElementById('statement-editor') as HTMLElement;
const form = editor.closest('form') as HTMLFormElement;
const preview = document.getElementById('statement-preview') as HTMLElement;
let timer: number | undefined;
let latest = 0;

async function update(): Promise<void> {
  const typed = new FormData(form);
  const request = ++latest;
  const body = new URLSearchParams({
    statement: String(typed.get('statement')),
    format: String(typed.get('format') ?? 'markdown'),
    problem: editor.dataset.problem ?? '',
  });
  const reply = await fetch('/admin/statement-preview', {
    method: 'POST',
    body,
    headers: { Accept: 'application/json' },
  });
  const { html, error } = await reply.json();
  if (request !== latest) return;
  if (typeof html !== 'string') {
    preview.textContent = error?.message ?? 'This LaTeX cannot be shown as a page, so contestants will see its source.';
    return;
  }
  preview.innerHTML = html;
  showChosenFigures(typed.getAll('figures') as File[]);
}

/** A figure that is chosen but not yet saved is shown from the file itself. */
function showChosenFigures(files: File[]): void {
  for (const gap of preview.querySelectorAll<HTMLElement>('[data-figure]')) {
    const file = files.find(({ name }) => name === gap.dataset.figure);
    if (!file) continue;
    const reader = new FileReader();
    reader.onload = () => gap.replaceWith(Object.assign(new Image(), { src: reader.result, alt: file.name }));
    reader.readAsDataURL(file);
  }
}

form.addEventListener('input', () => {
  clearTimeout(timer);
  timer = window.setTimeout(update, TYPING_PAUSE_MS);
});
void update();

export {};
