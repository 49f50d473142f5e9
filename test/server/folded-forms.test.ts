import { describe, expect, it } from 'vitest';
import { formOn, send } from '../support/forms.ts';
import { judgeForFile } from '../support/judge.ts';

const openFolds = ({ text }) => [...text.matchAll(/ open>\s*<summary>([^<]*)/g)].map(([, summary]) => summary.trim());

describe('staff’s long pages', async () => {
  const site = await judgeForFile();
  const { admin } = site;
  await admin.newContestant('ada');
  await site.newContest('empty', []);
  await site.newContest('cup', ['sahara'], { contestants: ['ada'] });
  const refused = async (page, path, typed) => openFolds(await send(admin, await formOn(admin, page, path), typed));

  it.each([
    ['/admin/contests/empty', ['Add problems']],
    ['/admin/contests/cup', []],
    ['/admin/contests/cup?search=vans', ['Add problems']],
    ['/admin/contests/empty/contestants', ['Add contestants', 'Import a roster']],
    ['/admin/contests/cup/gradebook', []],
    ['/admin/contests/cup/gradebook?key=email&show=files', ['Files for Moodle and Canvas']],
    ['/admin/problems/sahara', ['One at a time']],
    ['/admin/problems/sahara/try-output', ['Try an output']],
    ['/admin/site', []],
    ['/admin/accounts/ada', []],
    ['/admin/accounts/admin', ['Admin, setter or disabled']],
  ])('%s opens only %j', async (page, folds) => {
    expect(openFolds(await admin.get(page))).toEqual(folds);
  });

  it('show a refused form, through every fold around it', async () => {
    const page = '/admin/contests/cup/contestants';
    expect(openFolds(await admin.get(page))).not.toContain('Add contestants');
    expect(await refused(page, page, { contestants: 'nobody' })).toEqual([
      'Add contestants',
      'Enter existing accounts',
    ]);
  });

  it('show a problem that was ticked in a refused form', async () => {
    const page = '/admin/contests/cup';
    expect(await refused(page, `${page}/settings`, { name: '' })).toEqual([]);
    expect(await refused(page, `${page}/settings`, { name: '', 'problem-vans': 'on' })).toEqual(['Add problems']);
  });
});
