import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from './judge.ts';
import { unzipped } from './zip.ts';

/** Publishes a finished contest's answers, and unpacks its archive. */
export async function archived({ admin }, slug) {
  await admin.api('PATCH', `/contests/${slug}/results`, { thawed: true, answersPublished: true });
  const { status, bytes, text } = await admin.api('GET', `/contests/${slug}/archive.zip`);
  if (status !== 200) throw new Error(text);
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(await unzipped(bytes))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
