// The list of workers, and the audit log.

import { auditLog } from '../../domain/operations/audit.ts';
import { type Paged, pagedAsync } from '../http/paging.ts';
import type { Page } from '../http/render.ts';
import type { Call } from '../http/route.ts';
import { addressToHandOut } from '../http/site-address.ts';

/** A new contest's entry lists every setting, which would fill the screen. */
const MAX_CHANGES_IN_VIEW = 5;

export interface WorkersView extends Page {
  workers: { host: string; isolation: string; languages: string }[];
  /** Starts a worker on another machine. */
  command: string;
  showsToken: boolean;
}

export interface AuditLogView extends Page {
  search: string;
  entries: Paged<{ at: number; username: string; action: string; changes: string[]; moreChanges: string[] }>;
  emptyNote: string;
}

export const workersView = (call: Call, newToken: string | null): WorkersView => ({
  title: 'Workers',
  workers: call.app.dispatcher.workers().map(({ host, isolated, languages }) => ({
    host,
    isolation: isolated ? 'isolated' : "not isolated: admins' only",
    languages: languages.join(', '),
  })),
  command: `REDIS_URL=… LINEJUDGE_SERVER=${addressToHandOut(call).site} LINEJUDGE_WORKER_TOKEN=${newToken ?? '…'} npx linejudge worker`,
  showsToken: newToken !== null,
});

export async function auditLogView({ app, request }: Call, search: string): Promise<AuditLogView> {
  const page = await pagedAsync(request, (...range) => auditLog(app, search, ...range));
  const items = page.items.map(({ at, username, words }) => {
    const [action = '', ...changes] = words.split('\n');
    return {
      at,
      username,
      action,
      changes: changes.slice(0, MAX_CHANGES_IN_VIEW),
      moreChanges: changes.slice(MAX_CHANGES_IN_VIEW),
    };
  });
  return {
    title: 'Audit log',
    search,
    entries: { ...page, items },
    emptyNote: search ? 'No entry has all of those words.' : 'Every change that an admin makes is listed here.',
  };
}
