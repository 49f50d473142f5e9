import { multipart } from './client.ts';
import { until } from './command.ts';

let contests = 0;

/** A new contest with entry by roster, whose rosters `who` sends through the API. */
export async function rosterContest(site, { who = site.admin, problems = [], ...settings } = {}) {
  const slug = `class${++contests}`;
  const path = `/contests/${slug}/rosters`;
  await site.newContest(slug, problems, { entry: 'roster', ...settings });
  if (who !== site.admin) await site.admin.api('PUT', `/contests/${slug}/staff/olga`, { role: 'organiser' });
  const preview = async (text, fields) =>
    (await who.api('POST', path, multipart({ roster: [text, 'r.csv'], ...fields }))).body;
  const confirm = ({ id }, body = {}) => who.api('POST', `${path}/${id}/confirm`, body);
  const imported = ({ id }) =>
    until('the import', async () => (await who.api('GET', `${path}/${id}`)).body.state === 'done');
  return {
    slug,
    preview,
    confirm,
    imported,
    again: async ({ id }, reading) => (await who.api('POST', `${path}/${id}/reading`, reading)).body,
    async take(text, body) {
      const batch = await preview(text);
      await confirm(batch, body);
      await imported(batch);
    },
    /** The gradebook's lines, without quotes. */
    grades: async (query = '', reader = who) =>
      (await reader.get(`/contests/${slug}/gradebook.csv${query}`)).text
        .replace(/[\ufeff"]/g, '')
        .trim()
        .split('\r\n'),
  };
}
