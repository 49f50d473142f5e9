import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, inject } from 'vitest';
import { readSettings } from '../../server/base/settings.ts';
import { startApp } from '../../server/start.ts';
import { ADMIN_PASSWORD, Client } from './client.ts';
import { installed } from './needs.ts';

export const MINUTE = 60_000;

export function scratchFolder() {
  return mkdtempSync(join(inject('scratch'), 'case-'));
}

/** A data folder as a first start leaves it. */
export function installedDataFolder() {
  const folder = scratchFolder();
  cpSync(join(inject('scratch'), 'installed'), folder, { recursive: true });
  return folder;
}

/** A worker starts in half the time without BullMQ, so only tests of judging as a whole ask for it. */
export const ON_REDIS = { LINEJUDGE_QUEUE: installed.Redis ? 'redis' : 'embedded' };

/** The real server in this process, with a real worker process, on a clock that the test can move. */
export async function openJudge(env = {}, frozenAt = null) {
  const data = env.LINEJUDGE_DATA ?? installedDataFolder();
  const clock = { advanced: 0, frozenAt };
  const now = () => clock.frozenAt ?? Date.now() + clock.advanced;
  const running = await startApp(
    readSettings({ PORT: '0', LINEJUDGE_DATA: data, LINEJUDGE_QUEUE: 'embedded', ...env }),
    now,
  );
  const url = `http://127.0.0.1:${running.port}`;
  const admin = await Client.signedIn(url, 'admin', ADMIN_PASSWORD);
  const iso = (minutes) => new Date(now() + minutes * MINUTE).toISOString();
  return {
    ...running,
    url,
    data,
    clock,
    admin,
    iso,
    stranger: new Client(url),
    advance(ms) {
      if (clock.frozenAt) clock.frozenAt += ms;
      else clock.advanced += ms;
    },
    /** A contest that starts now and lasts five hours, unless `more` says otherwise. */
    async newContest(slug, problems, more = {}) {
      const fields = {
        slug,
        name: slug,
        rule: 'icpc',
        start: iso(0),
        end: iso(300),
        problems,
        submissionsPerMinute: 1000,
      };
      const reply = await admin.api('POST', '/contests', { ...fields, ...more });
      if (reply.status !== 201) throw new Error(reply.text);
      return reply.body;
    },
  };
}

/** One judge for a whole test file. */
export async function judgeForFile(env = {}) {
  const site = await openJudge(env);
  afterAll(() => site.stop());
  return site;
}

/** The text with one line's answer changed to the other one, for either shipped problem. */
export function withLineFlipped(text, line) {
  const other = { TRAPPED: 'FREE', FREE: 'TRAPPED', valid: 'invalid', invalid: 'valid' };
  const lines = text.split('\n');
  lines[line - 1] = lines[line - 1].replace(/[a-z]+$/i, (word) => other[word]);
  return lines.join('\n');
}
