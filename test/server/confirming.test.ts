import { describe, expect, it } from 'vitest';
import { confirmationIn, formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, iso } = site;
await admin.newContestant('ada');

describe('a confirmation', () => {
  it('is asked again after an edit that changes only a number in its effects', async () => {
    await site.newContest('cup', []);
    await admin.api('POST', '/contests/cup/messages', { text: 'Go to room 1' });
    const page = '/admin/contests/cup/messages';
    const form = await formOn(admin, page, `${page}/${site.app.db.number('SELECT max(id) FROM messages')}`);
    const asked = confirmationIn(await send(admin, form, { text: 'Go to room 2' }));
    const again = await send(admin, asked, { text: 'Go to room 3' });
    expect(again.text).toContain('marked as corrected: Go to room 3');
    await send(admin, confirmationIn(again));
    expect((await admin.get(page)).text).toContain('Go to room 3');
  });

  it('can be given though its page no longer shows the form', async () => {
    await site.newContest('soon', [], { start: iso(60), contestants: ['ada'] });
    const page = '/admin/contests/soon/contestants/ada';
    const form = await formOn(admin, page, `${page}/remove`);
    const asked = confirmationIn(await send(admin, { ...form, action: `${form.action}&on=/admin` }));
    expect([asked.id, (await send(admin, asked)).status]).toEqual(['stand-in', 303]);
    expect(await admin.scoreboard('soon')).toEqual([]);
  });
});
