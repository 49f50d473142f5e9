import { multipart } from './client.ts';

/** Makes a puzzle through the browser's form, and waits until it can be played. */
export async function makePuzzle({ admin }, slug, answers, statement = 'What has keys, but opens no lock?') {
  const made = await admin.post('/admin/new-puzzle', multipart({ slug, title: slug, statement, answers }));
  if (made.status !== 303) throw new Error(made.text);
  return admin.tests(slug);
}

export const guess = async (who, where, answer) => who.verdictOf(await who.send(where, { answer }));
