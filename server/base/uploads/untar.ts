import { pipeline } from 'node:stream';
import { streamOf } from '../../../common/text/file-data.ts';
import { pace } from '../../../common/text/pace.ts';
import { asRefusal, linkRefusal } from './archives.ts';
import type { Allowance, StagedFile, Staging } from './staging.ts';

/** Its size was counted when it was unpacked from its gzip, and its files are no larger. */
export async function untar(
  archive: StagedFile,
  staging: Staging,
  allowance: Allowance,
  isWanted: (path: string) => boolean,
): Promise<StagedFile[]> {
  const entries = (await import('tar-stream')).extract();
  pipeline(streamOf(archive.data), entries as never, () => {});
  const files: StagedFile[] = [];
  try {
    for await (const entry of entries) {
      const name = entry.header.name.replace(/^\.\/|\p{Cc}/gu, '').slice(-300);
      const { type } = entry.header;
      if (type === 'directory' || !isWanted(name)) {
        await pace();
        entry.resume();
      } else if (type === 'file')
        files.push(await staging.add(name, allowance.meter(name, entry as AsyncIterable<Buffer>)));
      else throw linkRefusal(name, archive);
    }
  } catch (error) {
    throw asRefusal(error, archive);
  }
  return files;
}
