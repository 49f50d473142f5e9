import { expect, it } from 'vitest';
import { contestNamed, problemsOf } from '../../server/domain/contests/contests.ts';
import { defaultSettings } from '../../server/domain/contests/setting-columns.ts';
import { scheduleInWords } from '../../server/web/contests/settings-view.ts';
import { judgeForFile } from '../support/judge.ts';

const judge = await judgeForFile();
const { app, admin } = judge;

it('parses the columns whose names give a type, and leaves null alone', () => {
  const sql = `SELECT 0 AS "no [boolean]", NULL AS "none [boolean]", '[1]' AS "list [json]", '[1]' AS text`;
  expect(app.db.get(sql)).toEqual({ no: false, none: null, list: [1], text: '[1]' });
});

it('reads back each kind of setting as it was given', async () => {
  const given = { aliases: true, unlisted: false, wrongWaitSeconds: [5, 60], counts: null, teamSize: 3 };
  await judge.newContest('kinds', [], { ...given, outputsPerTestCase: 7 });
  expect(contestNamed(app, 'kinds')).toMatchObject({ ...given, outputsPerTestCase: 7, late: [], awards: {} });
  await admin.api('PATCH', '/contests/kinds', { wrongWaitSeconds: null, outputsPerTestCase: 'default' });
  expect(contestNamed(app, 'kinds')).toMatchObject({ ...given, wrongWaitSeconds: [], outputsPerTestCase: 'default' });
  expect(problemsOf(app, contestNamed(app, 'practice'))[0]?.follows).toEqual([]);
});

it("takes a new contest's defaults from the columns", () => {
  expect(defaultSettings(app)).toMatchObject({
    penaltyMinutes: 20,
    teamSize: 1,
    tieBreak: 'last-gain',
    aliases: false,
  });
  expect(defaultSettings(app)).not.toHaveProperty('outputsPerTestCase');
});

it("words a contest's times by its phase, and names any zone but UTC", () => {
  expect(scheduleInWords({ startAt: 0, endAt: null, timeZone: 'UTC' }, 'scheduled')).toMatch(/^It starts on [^(]+\.$/);
  expect(scheduleInWords({ startAt: 0, endAt: 1, timeZone: 'Asia/Tokyo' }, 'over')).toMatch(
    /^It started on .+, and ended on .+ \(Asia\/Tokyo\)\.$/,
  );
});
