import { rowHtml } from './board-rows.ts';

interface Reveal {
  rows: string[];
  ranks: number[];
  steps: {
    at: number;
    place: number;
    awards: string[];
    opened: { problem: number | null; row: string; to: number; ranks: number[] } | null;
  }[];
}

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const reveal: Reveal = JSON.parse(byId('reveal').dataset.reveal ?? '');
let taken = 0;

/** Draws the board after the steps taken so far. Replaying them from the start makes going back as easy as going on. */
function draw(): void {
  const rows = [...reveal.rows];
  let { ranks } = reveal;
  const finalPlaces = rows.map((): number | undefined => undefined);
  for (const { at, place, opened } of reveal.steps.slice(0, taken)) {
    if (!opened) {
      finalPlaces[at] = place;
      continue;
    }
    rows.splice(at, 1);
    rows.splice(opened.to, 0, opened.row);
    ranks = opened.ranks;
  }
  const last = reveal.steps[taken - 1];
  const focus = last ? (last.opened?.to ?? last.at) : rows.length - 1;
  const firstSettled = last ? Math.max(last.at, focus) + Number(last.opened !== null) : rows.length;
  const classOf = (index: number): string => (index === focus ? 'own' : index >= firstSettled ? 'settled' : '');
  byId('reveal-rows').innerHTML = rows
    .map((html, index) => rowHtml(finalPlaces[index] ?? ranks[index], html, classOf(index)))
    .join('');

  for (const { at, awards, opened } of reveal.steps.slice(0, taken)) {
    if (opened || awards.length === 0) continue;
    const mark = Object.assign(document.createElement('small'), {
      className: 'award',
      textContent: awards.join(' · '),
    });
    byId('reveal-rows').children[at]?.querySelector('.name')?.append(mark);
  }

  const row = byId('reveal-rows').children[focus];
  row?.scrollIntoView({
    block: 'center',
    behavior: matchMedia('(prefers-reduced-motion)').matches ? 'auto' : 'smooth',
  });
  if (!last || !row) return;
  const name = row.querySelector('.name bdi')?.textContent;
  const label = document.querySelectorAll('#reveal thead th > a')[last.opened?.problem ?? -1]?.textContent;
  const rise = ['moves up', 'stays', 'moves down'][Math.sign((last.opened?.to ?? 0) - last.at) + 1];
  const said = last.opened
    ? `${name}${label ? `, problem ${label}` : ''}: ${rise}.`
    : `${[`Place ${last.place}: ${name}`, ...last.awards].join('. ')}.`;
  byId('reveal-status').textContent = taken === reveal.steps.length ? `${said} That is everybody.` : said;
}

function move(steps: number): void {
  taken = Math.max(0, Math.min(reveal.steps.length, taken + steps));
  draw();
}

const toggleFullScreen = (): void =>
  void (document.fullscreenElement ? document.exitFullscreen() : byId('reveal').requestFullscreen());

// A presenter's remote sends Page Down and Page Up.
const FORWARD = [' ', 'ArrowRight', 'PageDown'];
const BACK = ['ArrowLeft', 'PageUp', 'Backspace'];

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (FORWARD.includes(event.key)) move(1);
  else if (BACK.includes(event.key)) move(-1);
  else if (event.key.toLowerCase() === 'f') toggleFullScreen();
  else return;
  event.preventDefault();
});
byId('next').addEventListener('click', () => move(1));
byId('back').addEventListener('click', () => move(-1));
byId('full-screen').addEventListener('click', toggleFullScreen);
draw();
