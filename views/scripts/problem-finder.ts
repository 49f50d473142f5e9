// Finds problems for a contest's form without leaving the page, so that what is typed and ticked stays.

const TYPING_PAUSE_MS = 200;

/** A problem that was unticked stays too, so that it is easy to take back. */
function isKept(row: Element): boolean {
  const box = row.querySelector<HTMLInputElement>('.problem-choice [type=checkbox]');
  return Boolean(box?.checked || box?.defaultChecked);
}

function showRows(list: HTMLElement, found: Element[]): void {
  // A refresh of the page would bring the first rows back, and drop those that were ticked since.
  list.toggleAttribute('data-keep', true);
  for (const row of [...list.children]) if (!isKept(row)) row.remove();
  list.append(...found.filter(({ id }) => !document.getElementById(id)));
}

async function fetchPage(form: HTMLFormElement): Promise<Document | null> {
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
  try {
    const response = await fetch(`${location.pathname}?${query}`, { headers: { 'X-Refresh': '1' } });
    return new DOMParser().parseFromString(await response.text(), 'text/html');
  } catch {
    return null;
  }
}

export function startProblemFinder(): void {
  const form = document.querySelector<HTMLFormElement>('form#find-problems');
  const list = document.getElementById('problem-rows');
  const note = document.getElementById('finder-note');
  if (!form || !list || !note) return;
  let timer: number | undefined;
  let latest = 0;
  const find = async (): Promise<void> => {
    const search = ++latest;
    const page = await fetchPage(form);
    if (search !== latest) return;
    const found = page?.getElementById(list.id);
    if (found) showRows(list, [...found.children]);
    note.textContent =
      page?.getElementById(note.id)?.textContent ?? 'The search failed. Check your network and sign-in, and try again.';
  };
  const findIn = (ms: number): void => {
    clearTimeout(timer);
    timer = window.setTimeout(find, ms);
  };
  document.getElementById('problem-finder')?.addEventListener('input', () => findIn(TYPING_PAUSE_MS));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    findIn(0);
  });
}
