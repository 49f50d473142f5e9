import { describe, expect, it } from 'vitest';
import { routes } from '../../server/web/routes.ts';
import { ADMIN_PASSWORD, Client, multipart, PASSWORD } from '../support/client.ts';
import { confirmationIn, formOn, formsIn, send, sendAndConfirm } from '../support/forms.ts';
import { judgeForFile, MINUTE } from '../support/judge.ts';
import { mailServer } from '../support/mail.ts';
import {
  changeRules,
  DOUBLES,
  makeGeneratedProblem,
  makeProblem,
  SQUARES,
  settledRejudge,
} from '../support/problems.ts';
import { appWith, cookieIn, enrol } from '../support/second-factor.ts';
import { sendTestZip } from '../support/test-zips.ts';
import { zipOf } from '../support/zip.ts';

const smtp = await mailServer();
const site = await judgeForFile(smtp.env);
const { admin, app, iso } = site;
const { db } = app;
const [ada, bo] = await Promise.all(['ada', 'bo', 'cy', 'di', 'ed'].map((name) => admin.newContestant(name)));
const crowd = await Promise.all(['cy', 'di', 'ed'].map((name) => Client.signedIn(site.url, name, PASSWORD)));

const TWO = { a: { input: '1', answer: '42' }, b: { input: '2', answer: '2' } };
await makeProblem(site, 'p', {}, TWO);
await makeProblem(site, 'spare', {}, TWO);
await makeGeneratedProblem(site, 'gen');
await site.newContest('cup', ['p'], { rule: 'points' });
await site.newContest('own', ['gen']);
await site.newContest('coded', [], { entry: 'code', start: iso(60) });
await site.newContest('past', [], { start: iso(-60), end: iso(-30), contestants: ['bo'] });
const { id: sent } = await ada.submit('cup/p', { a: '42' });

const lastId = (table) => db.number(`SELECT max(id) FROM ${table}`);
const draftId = async (slug) => (await settledRejudge(site, slug)).id;
const editAnswer = async (answer) => {
  await admin.post('/admin/problems/p/tests/a', multipart({ answer }));
  await admin.tests('p');
  return draftId('p');
};
const roster = async (content) =>
  (await admin.api('POST', '/contests/cup/rosters', multipart({ roster: [content, 'r.csv'] }))).body.id;
const asked = async () => {
  await ada.api('POST', '/contests/cup/questions', { text: 'Why?' });
  return lastId('questions');
};
const CUP = '/admin/contests/cup';
const OWN = '/admin/contests/own';
const P = '/admin/problems/p';
const FACTOR = '/account/second-factor';
const LMS = { issuer: 'https://lms.example', clientId: 'client' };
let guarded;
let nextCode;

/**
 * Each step opens a page and sends one of its forms, and leaves things as the next needs them. `stale` is what a tab that was
 * opened at the same moment sends afterwards. It is to be refused unless the form only `adds`, and so overwrites nothing.
 */
const STEPS = [
  () => ({
    who: new Client(site.url),
    page: '/register',
    typed: { username: 'new', name: 'New', password: PASSWORD },
    stale: { name: 'Old' },
  }),
  () => ({
    who: ada,
    page: '/account',
    path: '/account/tokens',
    typed: { label: 'One' },
    stale: { label: 'Two' },
    adds: true,
  }),
  () => ({ who: ada, page: '/account', path: `/account/tokens/${lastId('tokens')}/revoke` }),
  () => ({ who: ada, page: '/contests/cup/messages', typed: { text: 'One' }, stale: { text: 'Two' }, adds: true }),
  () => ({
    who: ada,
    page: '/contests/coded',
    path: '/contests/coded/join',
    typed: { code: db.column("SELECT join_code FROM contests WHERE slug = 'coded'")[0] },
  }),
  () => ({
    who: ada,
    page: '/contests/cup/problems/p',
    path: '/contests/cup/problems/p/submissions',
    typed: { a: ['7', 'a.out'] },
  }),
  () => ({ page: '/admin/accounts', typed: { username: 'fi', name: 'Fi' }, stale: { name: 'Other' } }),
  () => ({ page: '/admin/accounts', path: '/admin/registration' }),
  () => ({ page: '/admin/accounts/fi', typed: { username: 'Fi', name: 'Fiona' }, stale: { affiliation: 'North' } }),
  () => ({ page: '/admin/accounts/Fi', path: '/admin/accounts/Fi/password' }),
  () => {
    db.run("INSERT INTO identities SELECT 'https://provider.example', 'fi', id FROM users WHERE username = 'Fi'");
    return { page: '/admin/accounts/Fi', path: '/admin/accounts/Fi/untie' };
  },
  () => ({ page: '/admin/workers', path: '/admin/workers/token' }),
  () => ({
    page: '/admin/new-contest?format=icpc',
    path: '/admin/new-contest',
    typed: { name: 'Fresh' },
    stale: { rule: 'points' },
  }),
  () => ({
    page: CUP,
    path: `${CUP}/picture`,
    typed: { picture: ['<svg/>', 'a.svg'] },
    stale: { picture: ['<svg />', 'b.svg'] },
  }),
  () => {
    site.app.db.run(
      `INSERT INTO corrected_contests SELECT id, '["value-order"]', '{"all": 0, "first": []}' FROM contests`,
    );
    return { page: CUP, path: `${CUP}/corrections/dismiss` };
  },
  async () => {
    await site.newContest('clocked', ['p'], { durationMinutes: 60, rule: 'points', counts: 'chosen' });
    return { who: ada, page: '/contests/clocked', path: '/contests/clocked/start' };
  },
  async () => {
    const page = `/submissions/${(await ada.submit('clocked/p', { a: '42' })).id}`;
    return { who: ada, page, path: `${page}/chosen` };
  },
  () => ({ page: CUP, path: `${CUP}/settings`, typed: { name: 'The cup' }, stale: { feedback: 'diff' } }),
  () => ({ page: CUP, path: `${CUP}/extend`, stale: { minutes: '5' } }),
  () => ({ page: '/admin/contests/coded', path: '/admin/contests/coded/start' }),
  () => ({ page: '/admin/contests/coded', path: '/admin/contests/coded/end' }),
  () => ({ page: '/admin/contests/coded', path: '/admin/contests/coded/delete' }),
  () => ({ page: '/admin/contests/past/results' }),
  () => ({ page: `${CUP}/results`, path: `${CUP}/awards`, typed: { gold: '1' }, stale: { silver: '2' } }),
  () => ({ page: `${CUP}/contestants`, typed: { contestants: 'fi' }, stale: { contestants: 'new' }, adds: true }),
  () => ({ page: `${CUP}/contestants`, path: `${CUP}/take-contestants`, typed: { from: 'past' } }),
  () => ({
    page: `${CUP}/contestants`,
    path: `${CUP}/contestants/ada`,
    typed: { extraMinutes: '5' },
    stale: { hidden: 'on' },
  }),
  () => ({
    page: `${CUP}/contestants/ada`,
    path: `${CUP}/contestants/ada/adjustments`,
    typed: { amount: '2', reason: 'One' },
    stale: { reason: 'Two' },
    adds: true,
  }),
  () => ({
    page: `${CUP}/contestants/ada`,
    path: `${CUP}/contestants/ada/adjustments/${lastId('adjustments')}/take-back`,
  }),
  () => ({ page: `${CUP}/contestants/new`, path: `${CUP}/contestants/new/remove` }),
  () => ({ page: '/admin/accounts/new/erase' }),
  () => ({
    page: `${CUP}/contestants/ada`,
    path: `${CUP}/contestants/ada/course`,
    typed: { group: 'North' },
    stale: { 'hours-p': '2' },
  }),
  () => ({
    page: `${CUP}/staff`,
    path: `${CUP}/groups`,
    typed: { name: 'South' },
    stale: { name: 'West' },
    adds: true,
  }),
  async () => {
    await admin.newContestant('aide');
    return { page: `${CUP}/staff`, typed: { username: 'aide' } };
  },
  () => ({ page: `${CUP}/staff`, path: `${CUP}/staff/aide/remove` }),
  () => ({ page: CUP, path: `${CUP}/copy`, typed: { name: 'Again', start: '2020-01-01T09:00' } }),
  async () => {
    await site.newContest('pairs', ['p'], { teamSize: 2 });
    return {
      who: ada,
      page: '/contests/pairs',
      path: '/contests/pairs/teams',
      typed: { name: 'Owls' },
      stale: { name: 'Larks' },
    };
  },
  () => ({
    who: bo,
    page: '/contests/pairs',
    path: '/contests/pairs/teams/join',
    typed: { code: db.column('SELECT max(team_code) FROM contestants')[0] },
  }),
  () => ({ who: bo, page: '/contests/pairs', path: '/contests/pairs/teams/leave' }),
  () => ({
    page: '/admin/contests/pairs/contestants/bo',
    path: '/admin/contests/pairs/contestants/bo/team',
    typed: { team: 'Owls' },
    stale: { team: 'Larks' },
  }),
  () => ({ page: `${CUP}/contestants`, path: `${CUP}/rosters`, typed: { pasted: 'name\nGil' } }),
  async () => {
    const page = `${CUP}/rosters/${await roster(Buffer.from('name\n£ukasz', 'latin1'))}`;
    return { page, path: `${page}/reading`, typed: { encoding: 'windows-1250' } };
  },
  async () => ({
    page: `${CUP}/rosters/${await roster('name\nGil')}`,
    settled: () => db.exists("SELECT 1 FROM users WHERE name = 'Gil'"),
  }),
  () => {
    const digest = () => db.column("SELECT password_digest FROM users WHERE name = 'Gil'")[0];
    const before = digest();
    return {
      page: `${CUP}/contestants`,
      path: `${CUP}/new-passwords`,
      settled: () => digest() !== before,
    };
  },
  () => ({ page: `${CUP}/messages`, typed: { text: 'One' }, stale: { text: 'Two' }, adds: true }),
  () => ({
    page: `${CUP}/messages`,
    path: `${CUP}/messages/${lastId('messages')}`,
    typed: { text: 'Three' },
    stale: { text: 'Four' },
  }),
  () => ({ page: `${CUP}/messages`, path: `${CUP}/messages/${lastId('messages')}/withdraw` }),
  async () => ({
    page: `${CUP}/messages`,
    path: `${CUP}/questions/${await asked()}`,
    typed: { text: 'Yes' },
    stale: { text: 'No' },
  }),
  async () => ({ page: `${CUP}/messages`, path: `${CUP}/questions/${await asked()}/close` }),
  () => ({
    page: `/submissions/${sent}`,
    path: `/admin/submissions/${sent}/set-aside`,
    typed: { reason: 'One' },
    stale: { reason: 'Two' },
  }),
  () => ({ page: `/submissions/${sent}`, path: `/admin/submissions/${sent}/count-again` }),
  () => ({ page: `${OWN}/inputs`, path: `${OWN}/inputs/estimate` }),
  () => ({ page: `${OWN}/inputs`, path: `${OWN}/inputs/switch` }),
  async () => {
    const theirs = 2 * (await ada.input('own/gen', 'n')).text;
    await bo.input('own/gen', 'n');
    const { id } = await bo.submit('own/gen', { n: `${theirs}` });
    db.run(
      'INSERT OR IGNORE INTO copies (submission_id, test_case_id, owner_id) SELECT submission_id, test_case_id, 1 FROM outputs WHERE submission_id = ?',
      id,
    );
    return { page: `${OWN}/inputs`, path: `/admin/submissions/${id}/dismiss-flag` };
  },
  () => {
    db.run(
      "INSERT INTO personal_inputs (contest_id, test_case_id, seed, cross_checked, state) SELECT contest_id, test_case_id, '1', 0, 'failed' FROM personal_inputs LIMIT 1",
    );
    return { page: `${OWN}/inputs`, path: `${OWN}/inputs/retry` };
  },
  () => ({ page: `${OWN}/inputs`, path: `${OWN}/inputs/timing/gen`, typed: { timed: 'on' }, stale: { minutes: '9' } }),
  () => ({ who: crowd[0], page: '/contests/own/problems/gen', path: '/contests/own/problems/gen/attempts' }),
  () => ({ page: `${OWN}/attempts`, path: `${OWN}/attempts/give-back` }),
  () => ({ page: '/admin/library', path: '/admin/library/egg-boxes' }),
  () => ({ page: '/admin/library/egg-boxes', path: '/admin/library/egg-boxes/fresh-copy' }),
  () => ({
    page: '/admin/new-lesson?problem=egg-boxes',
    path: '/admin/new-lesson',
    typed: { timeZone: 'UTC' },
    adds: true,
  }),
  () => {
    // A class's personal inputs would only slow the later steps.
    const code = db.column('UPDATE contests SET personal_inputs = 0 WHERE join_by_name RETURNING join_code')[0];
    return { who: new Client(site.url), page: '/join', typed: { code, name: 'Pupil', password: PASSWORD } };
  },
  () => ({ page: `/admin/contests/${db.column('SELECT slug FROM contests WHERE join_by_name')[0]}/lesson` }),
  () => ({ page: '/admin/new-problem', typed: { title: 'Fresh' }, stale: { statement: 'Other' } }),
  () => ({ page: '/admin/new-puzzle', typed: { title: 'Riddle', answers: 'piano' }, stale: { statement: 'Other' } }),
  async () => ({
    page: '/admin/import-problem',
    typed: {
      package: [await zipOf({ 'problem.yaml': 'name: Z', 'data/secret/1.in': '1', 'data/secret/1.ans': '1' }), 'z.zip'],
    },
  }),
  async () => {
    const files = {
      'problem.yaml': 'type: scoring',
      'data/secret/1.in': '1',
      'data/secret/1.ans': '1',
      'data/secret/testdata.yaml': 'reject_score: 1',
    };
    const { headers } = await admin.post(
      '/admin/import-problem',
      multipart({ package: [await zipOf(files), 'doubtful.zip'] }),
    );
    return { page: headers.get('location'), path: '/admin/import-problem/confirm' };
  },
  () => ({ page: '/admin/problems/fresh', path: '/admin/problems/fresh/delete' }),
  () => ({ page: '/admin/problems/spare', path: '/admin/problems/spare/add-to-contest', typed: { contest: 'fresh' } }),
  () => ({ page: '/admin/problems/spare/verify' }),
  () => ({ page: `${P}/statement`, typed: { statement: 'One' }, stale: { title: 'Two' } }),
  () => ({ page: `${P}/hints`, typed: { 'hint-1': 'One', 'hint-2': 'Two' }, stale: { 'hint-1': 'Three' } }),
  () => ({ page: `${P}/hints`, path: `${P}/editorial`, typed: { editorial: 'One' }, stale: { editorial: 'Two' } }),
  async () => {
    await admin.api('PATCH', '/contests/cup', { hints: true });
    return { who: ada, page: '/contests/cup/problems/p', path: '/contests/cup/problems/p/hints' };
  },
  () => ({ page: `${P}/try`, path: `${P}/try/starters`, typed: { python: 'a = 1' }, stale: { python: 'b = 2' } }),
  () => ({ page: `${P}/rules`, typed: { ignoreCase: 'on' }, stale: { mode: 'tokens' } }),
  () => ({ page: P, path: `${P}/tests`, typed: { name: 'c', input: '3', answer: '3' }, stale: { answer: '4' } }),
  async () => ({
    page: P,
    path: `${P}/test-archive`,
    typed: { archive: [await zipOf({ 'd.in': '4', 'd.ans': '4' }), 't.zip'] },
  }),
  async () => ({ page: await sendTestZip(admin, 'p', { 'd.in': '4', 'd.ans': '4' }) }),
  async () => {
    const page = await sendTestZip(admin, 'p', { 'e.in': '5' });
    return { page, path: `${page}/cancel` };
  },
  () => ({ page: '/admin/problems/gen', path: '/admin/problems/gen/generate', typed: { prefix: 'more' } }),
  () => ({ page: `${P}/tests/c`, typed: { points: '3' }, stale: { kind: 'sample' } }),
  () => ({ page: P, path: `${P}/selection`, typed: { tests: 'd', points: '2' }, stale: { points: '9' } }),
  () => ({ page: `${P}/tests/d/remove` }),
  () => ({ page: `${P}/tests/c/require` }),
  async () => {
    for (const who of crowd) await who.submit('cup/p', { b: 'same' });
    await expect.poll(async () => (await admin.get(P)).text).toContain('/trust');
    return { page: P, path: `${P}/tests/b/trust` };
  },
  () => ({ page: `${P}/rejudge`, path: `${P}/hold` }),
  () => ({ page: `${P}/rejudge`, path: `${P}/release` }),
  () => ({ page: `${P}/rejudge` }),
  async () => ({ page: `${P}/rejudge`, path: `${P}/rejudge/${await draftId('p')}/cancel` }),
  () => ({ page: P, path: `${P}/draft` }),
  async () => (await editAnswer('24')) && { page: `${P}/tests/a`, path: `${P}/tests/a/discard` },
  async () => {
    const id = await editAnswer('24');
    await admin.post(`${P}/rules`, multipart({ solver: [SQUARES, 's.js'] }));
    await draftId('p');
    return { page: `${P}/rejudge`, path: `${P}/rejudge/${id}/old-rules` };
  },
  async () => ({ page: `${P}/rejudge`, path: `${P}/rejudge/${await draftId('p')}/apply` }),
  async () => {
    await admin.post(`${P}/rules`, multipart({ solver: [DOUBLES, 's.js'] }));
    return { page: `${P}/rejudge`, path: `${P}/rejudge/${await draftId('p')}/overrule` };
  },
  async () => {
    await admin.api('DELETE', `/problems/p/rejudge/${await draftId('p')}`);
    const [, earlier] = (await admin.api('GET', '/problems/p/revisions')).body.revisions;
    return { page: `${P}/rejudge`, path: `${P}/revisions/${earlier.id}/load` };
  },
  async () => {
    await changeRules(site, 'spare', { checker: ['process.exit(1)', 'c.js'] });
    await bo.submit('fresh/spare', { a: '1' });
    return { page: '/admin', path: '/admin/judge-errors/retry', adds: true };
  },
  () => ({
    who: bo,
    page: '/account',
    path: '/account/password',
    typed: { current: PASSWORD, password: 'another password' },
  }),
  () => ({ page: '/admin/lms', path: '/admin/lms/address', adds: true }),
  () => ({
    page: '/admin/lms',
    path: '/admin/lms/platforms',
    typed: { ...LMS, authUrl: LMS.issuer, tokenUrl: LMS.issuer, keysUrl: LMS.issuer },
  }),
  () => ({
    page: '/admin/lms',
    path: '/admin/lms/platforms/1',
    typed: { deploymentId: '1' },
    stale: { deploymentId: '2' },
  }),
  async () => {
    await admin.api('POST', '/contests/cup/lms-courses', { ...LMS, contextId: '1' });
    return { page: `${CUP}/gradebook`, path: `${CUP}/lms-marks` };
  },
  () => ({ page: `${CUP}/gradebook`, path: `${CUP}/lms-courses/1/untie` }),
  () => ({ page: '/admin/lms', path: '/admin/lms/key' }),
  () => ({ page: '/admin/lms', path: '/admin/lms/platforms/1/remove' }),
  () => ({ page: '/admin/site', typed: { name: 'Club' }, stale: { contact: 'Room 4' } }),
  () => ({ page: '/admin/site', path: '/admin/site/logo', typed: { picture: ['<svg/>', 'a.svg'] } }),
  () => ({ page: '/admin/site', path: '/admin/site/logo/remove' }),
  () => ({ page: '/admin/site', path: '/admin/site/trial-mail', typed: { email: 'a@example.org' }, adds: true }),
  () => {
    db.run(
      "INSERT INTO mail (purpose, address, language, created_at, error) VALUES ('trial', 'a@example.org', 'en', 0, 'No')",
    );
    return { page: '/admin/site', path: '/admin/site/failed-mail' };
  },
  async () => {
    await admin.api('POST', '/users', { username: 'inv', name: 'Inv', password: PASSWORD, email: 'inv@example.org' });
    await site.newContest('inviting', [], { contestants: ['inv'] });
    return { page: '/admin/contests/inviting/contestants', path: '/admin/contests/inviting/invitations', adds: true };
  },
  async () => ({
    who: new Client(site.url),
    page: (await smtp.take('inv@example.org')).path,
    typed: { password: PASSWORD },
  }),
  () => ({ who: new Client(site.url), page: '/forgot-password', typed: { email: 'inv@example.org' }, adds: true }),
  () => ({
    who: ada,
    page: '/account',
    path: '/account/address',
    typed: { email: 'ada@example.org', current: PASSWORD },
    adds: true,
  }),
  () => ({ who: ada, page: '/account', path: '/account/address/unconfirmed', adds: true }),
  async () => ({ who: ada, page: (await smtp.take('ada@example.org')).path }),
  async () => {
    await Client.signedIn(site.url, 'ada', PASSWORD);
    return { who: ada, page: '/account', path: '/account/sessions/end' };
  },
  async () => {
    await admin.api('PATCH', '/site', { terms: 'Be kind.' });
    return { who: ada, page: '/terms' };
  },
  async () => {
    await admin.api('PATCH', '/site', { terms: '' });
    guarded = await admin.newContestant('guarded');
    return { who: guarded, page: FACTOR, path: `${FACTOR}/begin` };
  },
  () => {
    nextCode = appWith(site, db.column('SELECT secret FROM second_factors')[0]);
    return { who: guarded, page: FACTOR, path: `${FACTOR}/enrol`, typed: { otp: nextCode(), current: PASSWORD } };
  },
  async () => {
    guarded.cookie = cookieIn(
      await guarded.post('/sign-in', { username: 'guarded', password: PASSWORD }),
      'linejudge_half_sign_in',
    );
    return { who: guarded, page: '/sign-in/code', typed: { otp: nextCode() } };
  },
  async () => {
    guarded = await admin.newContestant('renewing');
    return {
      who: guarded,
      page: FACTOR,
      path: `${FACTOR}/manage`,
      typed: { otp: (await enrol(site, guarded)).nextCode() },
    };
  },
  () => ({ page: '/admin/accounts/guarded', path: '/admin/accounts/guarded/clear-second-factor' }),
  async () => {
    await enrol(site, admin, ADMIN_PASSWORD);
    return { page: '/admin/site', path: '/admin/site/second-factors' };
  },
  async () => {
    await admin.post('/admin/site/second-factors', { required: 'false' });
    return { who: ada, page: '/account', path: '/sign-out' };
  },
];

/** Those that change nothing that a second sending could spoil. The editor saves by versions, and not by a form. */
const WITHOUT_EFFECT = [
  '/sign-in',
  '/lti/login',
  '/lti/launch',
  '/lti/launches/:ticket',
  '/admin/statement-preview',
  '/admin/problems/:problem/try-output',
  '/admin/problems/:problem/editor',
  '/admin/problems/:problem/editor/outputs',
  '/contests/:contest/problems/:problem/editor',
];

const tables = db.column(
  "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'messages_read')",
);

/** Every row, once the judge has nothing left to do. */
async function storedRows() {
  const isBusy = "SELECT 1 FROM jobs UNION ALL SELECT 1 FROM mail UNION ALL SELECT 1 FROM drafts WHERE mode <> 'kept'";
  const read = () =>
    tables.flatMap((table) => db.all(`SELECT * FROM ${table}`).map((row) => `${table} ${JSON.stringify(row)}`));
  await expect.poll(() => db.exists(isBusy), { interval: 5 }).toBe(false);
  // Spare inputs are made by the clock, not by forms, and a repeated output is stored again as a file would be.
  // The change log also has rows that were deleted and put back, and cells are stored by readers.
  return read().filter((row) => !/^(personal_inputs|answers|small_outputs|changes|stored_cells) /.test(row));
}

const patternOf = (path) =>
  routes.pages.find(
    (route) => route.method === 'post' && new RegExp(`^${route.path.replace(/:\w+/g, '[^/]+')}$`).test(path),
  ).path;

it('every form acts once when it is sent twice, and overwrites nothing from an old tab', async () => {
  const tried = [];
  for (const step of STEPS) {
    const { who = admin, page, path = page, typed = {}, stale = {}, adds, settled = () => true } = await step();
    tried.push(patternOf(path));
    const drawn = await formOn(who, page, path);
    // The old tab was opened before some other form was sent, so that it does not pass for a second click.
    const oldTab = { ...drawn, action: drawn.action.replace(/once=[^&]*/, 'once=earlier') };
    const entries = lastId('audit_log');

    const first = await Promise.all([send(who, drawn, typed), send(who, drawn, typed)]);
    const asking = confirmationIn(first[0]);
    const again = () => (asking ? send(who, asking) : send(who, drawn, typed));
    const replies = asking ? await Promise.all([again(), again()]) : first;
    await expect.poll(settled).toBe(true);
    const once = await storedRows();
    replies.push(await again());
    const outcomes = replies.map(({ status, headers, text }) => [
      status,
      headers.get('location'),
      status === 200 && text,
    ]);
    expect([path, replies[0].status < 400, ...outcomes]).toEqual([path, true, outcomes[0], outcomes[0], outcomes[0]]);
    expect([path, lastId('audit_log') - entries]).toEqual([path, Number(who === admin)]);
    expect([path, await storedRows()]).toEqual([path, once]);

    await sendAndConfirm(who, oldTab, { ...typed, ...stale });
    const after = (await storedRows()).filter((row) => !row.startsWith('audit_log'));
    const kept = once.filter((row) => !row.startsWith('audit_log') && !(adds && row.startsWith('judgings')));
    expect([path, adds ? kept.filter((row) => !after.includes(row)) : after]).toEqual([path, adds ? [] : kept]);
  }
  const forms = routes.pages.filter(({ method, path }) => method === 'post' && !WITHOUT_EFFECT.includes(path));
  expect(tried.sort()).toEqual(forms.map(({ path }) => path).sort());
});

it("a second tab's form acts, where the first tab's has been undone since", async () => {
  const page = '/admin/accounts/ed';
  const form = await formOn(admin, page, page);
  await send(admin, form, { affiliation: 'North' });
  await send(admin, await formOn(admin, page, page), { affiliation: '' });
  await send(admin, form, { affiliation: 'North' });
  expect((await formOn(admin, page, page)).fields.affiliation).toBe('North');
});

it('a confirmation holds only for the effects that it showed', async () => {
  await site.newContest('shrinking', ['p'], { contestants: ['ada'] });
  const page = '/admin/contests/shrinking';
  const asked = confirmationIn(await send(admin, await formOn(admin, page, `${page}/delete`)));
  await ada.submit('shrinking/p', { a: '1' });
  const askedAgain = confirmationIn(await send(admin, asked));
  await ada.submit('shrinking/p', { a: '2' });
  await ada.submit('shrinking/p', { a: '3' });
  expect((await sendAndConfirm(admin, askedAgain)).status).toBe(303);
});

describe('a form that is refused', () => {
  const settings = `${CUP}/settings`;

  it('from an old tab keeps what was typed, shows the rest as it is now, and can then be sent', async () => {
    const old = await formOn(admin, CUP, settings);
    await admin.post(`${CUP}/extend`, { minutes: 20 });
    const { end } = (await admin.api('GET', '/contests/cup')).body;
    const refused = await send(admin, old, { name: 'A "<b>" $& cup', sourceRequired: 'on' });
    expect([refused.status, /End: \d/.test(refused.text)]).toEqual([409, true]);
    const again = formsIn(refused.text).find(({ path }) => path === settings);
    expect((await send(admin, again)).status).toBe(303);
    expect((await admin.api('GET', '/contests/cup')).body).toMatchObject({
      name: 'A "<b>" $& cup',
      sourceRequired: true,
      end,
    });
  });

  it('comes back on the page that it was on, with its fault beside its field', async () => {
    const page = `${CUP}/contestants?search=ada`;
    const { text } = await send(admin, await formOn(admin, page, `${CUP}/contestants/ada`), {
      extraMinutes: '-1',
      hidden: 'on',
    });
    expect(formsIn(text).filter(({ path }) => path.startsWith(`${CUP}/contestants/`))).toMatchObject([
      { fields: { extraMinutes: '-1', hidden: 'on' } },
    ]);
    expect(text).toMatch(/aria-invalid="true" autofocus><p class="error" id="extraMinutes-error">Use a whole number/);
  });

  it('shows what was typed even if its page has moved on', async () => {
    await site.newContest('brief', ['sahara'], { end: iso(1) });
    const page = '/contests/brief/problems/sahara';
    const box = formsIn((await crowd[1].get(page)).text).find(({ id }) => id === 'paste-form');
    site.advance(2 * MINUTE);
    const { status, text } = await send(crowd[1], box, { 'paste-for': 'small', paste: '1. FREE' });
    expect([status, text]).toEqual([403, expect.stringMatching(/ended on.*<textarea readonly[^>]*>\n1\. FREE</s)]);
  });

  it('for a lapsed sign-in leads back to its page', async () => {
    const form = await formOn(crowd[2], '/contests/cup/messages', '/contests/cup/messages');
    await admin.api('POST', '/users/ed/password');
    expect((await send(crowd[2], form, { text: 'Hm' })).headers.get('location')).toBe(
      '/sign-in?next=%2Fcontests%2Fcup%2Fmessages',
    );
  });
});
