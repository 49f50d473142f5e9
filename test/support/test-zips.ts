import { multipart } from './client.ts';
import { formOn, send } from './forms.ts';
import { zipOf } from './zip.ts';

/** Sends a zip of test cases, and returns the address of the page that shows how it was read. */
export async function sendTestZip(client, problem, files, fields = {}) {
  const archive = [await zipOf(files), 'tests.zip'];
  const reply = await client.post(`/admin/problems/${problem}/test-archive`, multipart({ archive, ...fields }));
  if (reply.status !== 303) throw new Error(reply.text);
  return reply.headers.get('location');
}

/** Asks for the zip to be added as its page shows it. */
export const addAsRead = async (client, page) => send(client, await formOn(client, page, page), { action: 'add' });

export const addTestZip = async (client, problem, files) =>
  addAsRead(client, await sendTestZip(client, problem, files));
