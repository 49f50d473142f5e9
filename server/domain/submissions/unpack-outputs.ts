import { mayBeOutput } from '../../../common/match-names.ts';
import { own, say } from '../../../common/words/say.ts';
import type { Parser } from '../../base/parsing/parser.ts';
import { invalid } from '../../base/refusal.ts';
import { archiveKind, unzip } from '../../base/uploads/archives.ts';
import { Allowance, type SizeLimits, type StagedFile } from '../../base/uploads/staging.ts';
import { unpackTarOrGzip } from '../../base/uploads/tar-and-gzip.ts';

interface Packed {
  archives: StagedFile[];
  /** The upload's other files, which take their part of its one allowance. */
  plain: Pick<StagedFile, 'name' | 'size'>[];
  limits: SizeLimits;
}

/** Gives the outputs in each archive of one upload. */
export const outputsParser: Parser<Packed, StagedFile[][]> = {
  name: 'outputs',
  activity: 'unpacking outputs',
  seconds: 120,
  memoryMib: 256,
  pastLimit: (limit) => say('Unpacking the upload passes the limit of {limit}. Send the files as they are.', { limit }),
  async run({ archives, plain, limits }, staging) {
    const allowance = new Allowance(limits);
    for (const { name, size } of plain) allowance.admit(name, size);
    const unpacked: StagedFile[][] = [];
    for (const archive of archives) {
      const unpack = archiveKind(archive) === 'zip' ? unzip : unpackTarOrGzip;
      const files = await unpack(archive, staging, allowance, mayBeOutput);
      if (files.length === 0)
        throw invalid(
          say('{file} holds no outputs. Pack the files that your program printed.', { file: own(archive.name) }),
        );
      unpacked.push(files);
    }
    return unpacked;
  },
};
