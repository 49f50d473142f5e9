import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { Client, PASSWORD } from './client.ts';
import { openJudge, scratchFolder } from './judge.ts';
import { unzipped } from './zip.ts';

/** Unpacks a data folder that a release wrote. `replies` were recorded from its API at the time `now`. */
export async function unpackReleasedData(zip) {
  const { 'replies.json': recorded, ...files } = await unzipped(readFileSync(zip));
  const { now, replies } = JSON.parse(recorded);
  const data = scratchFolder();
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(data, path)), { recursive: true });
    writeFileSync(join(data, path), bytes);
  }
  return { data, now, replies };
}

export async function openReleasedData(zip) {
  const { data, now, replies } = await unpackReleasedData(zip);
  const site = await openJudge({ LINEJUDGE_DATA: data }, now);
  const [ada, bo] = await Promise.all(['ada', 'bo'].map((name) => Client.signedIn(site.url, name, PASSWORD)));
  return { site, ada, bo, replies };
}

export function stillAnswers({ site, ada, bo, replies }) {
  it.each(Object.entries(replies))('still answers %s', async (asked, reply) => {
    const [who, path] = asked.split(' ');
    const { body, text } = await { admin: site.admin, ada, bo }[who].api('GET', path);
    expect({ reply: body ?? text }).toMatchObject({ reply });
  });
}
