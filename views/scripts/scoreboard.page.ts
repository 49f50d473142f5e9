import morphdom from 'morphdom';
import { say, type Text } from '../../common/words/say.ts';
import type { BoardUpdate, OwnRow, Rank } from '../../server/web/live/board-update.ts';
import { rowHtml } from './board-rows.ts';
import { type Connection, onLive } from './live.ts';
import { moveRows } from './move-rows.ts';
import { worded } from './words.ts';

const CONNECTION_TEXT: Record<Connection, Text> = {
  live: say('● Live'),
  lost: say('○ Connection lost. Trying again…'),
  polling: say('◐ Updates every few seconds'),
};

/** The board as the stream has sent it. Null until then, while the fetched page is shown. */
let board: { order: [string, Rank][]; rows: Map<string, string>; totals: string; chart: string } | null = null;
let own: OwnRow | null | undefined;

function patch(id: string, html: string): void {
  const element = document.getElementById(id);
  if (!element) return;
  const fresh = element.cloneNode() as HTMLElement;
  fresh.innerHTML = html;
  morphdom(element, fresh);
}

function draw(): void {
  if (!board || own === undefined) return;
  const { order, rows } = board;
  const shown = order.map(([username, rank]) =>
    rowHtml(rank, rows.get(username) ?? '', username === own?.username ? 'own' : ''),
  );
  if (own && !order.some(([username]) => username === own?.username)) shown.push(rowHtml(own.rank, own.html, 'own'));
  const usernames = [...order.map(([username]) => username), own?.username];
  moveRows(usernames, () => patch('board-rows', shown.join('')));
  patch('board-totals', board.totals);
  patch('board-chart', board.chart);
  document.getElementById('board-empty')?.toggleAttribute('hidden', order.length > 0);
  document.getElementById('board-frame')?.toggleAttribute('hidden', shown.length === 0);
}

onLive<BoardUpdate>('board', ({ rows = [], ...update }) => {
  board = { order: [], totals: '', chart: '', ...board, ...update, rows: new Map([...(board?.rows ?? []), ...rows]) };
  draw();
});
onLive<OwnRow | null>('own', (row) => {
  own = document.getElementById('projector') ? null : row;
  draw();
});
onLive<Connection>('connection', (state) => {
  board = null;
  own = undefined;
  document.getElementById('connection')?.replaceChildren(worded(CONNECTION_TEXT[state]));
});
// A fetched page may be older than the stream's latest update.
document.addEventListener('refreshed', draw);
