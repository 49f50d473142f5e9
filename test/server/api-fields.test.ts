import { expect, it } from 'vitest';
import { judgeForFile } from '../support/judge.ts';

const site = await judgeForFile();
const { admin, iso } = site;

it('names a misspelt field, rather than making a contest with no freeze', async () => {
  await expect(site.newContest('cup', [], { freezeAt: iso(10) })).rejects.toThrow(
    /no field called \\"freezeAt.*freeze,/,
  );
});

it("gives a contest's settings and join code to admins alone", async () => {
  const { joinCode } = await site.newContest('coded', [], { entry: 'code' });
  const ada = await admin.newContestant('ada');
  await ada.api('POST', '/contests/coded/join', { code: joinCode });
  expect((await admin.api('GET', '/contests/coded')).body).toMatchObject({ joinCode, feedback: 'verdict' });
  expect((await ada.api('GET', '/contests/coded')).body).not.toHaveProperty('joinCode');
});

it('reads "false" as false, and refuses what is neither true nor false', async () => {
  const asker = await admin.newContestant('asker');
  const other = await admin.newContestant('other');
  await asker.api('POST', '/contests/practice/questions', { text: 'Is it 42?' });
  const [{ id }] = (await admin.api('GET', '/contests/practice/questions')).body.questions;
  const reply = (toAll) => admin.api('POST', `/contests/practice/questions/${id}/reply`, { text: 'No', toAll });
  expect([(await reply('perhaps')).status, (await reply('false')).status]).toEqual([400, 201]);
  expect((await asker.api('GET', '/contests/practice/messages')).body.messages).toHaveLength(1);
  expect((await other.api('GET', '/contests/practice/messages')).body).toEqual({ messages: [], more: false });
});

it('pages a long list', async () => {
  for (let count = 0; count < 51; count++) await admin.api('POST', '/contests/coded/messages', { text: `${count}` });
  const page = async (number) => (await admin.api('GET', `/contests/coded/messages?page=${number}`)).body;
  expect([(await page(1)).more, await page(2)]).toMatchObject([true, { messages: [{ text: '0' }], more: false }]);
});
