// The program of a parser's process. Each parser is loaded when it is first asked for, so that the process starts quickly.

import { serveParsers } from './base/parsing/serve-parsers.ts';

const zipParsers = () => import('./domain/authoring/test-zips/zip-parsers.ts');

serveParsers({
  outputs: async () => (await import('./domain/submissions/unpack-outputs.ts')).outputsParser,
  packages: async () => (await import('./domain/packages/packages-parser.ts')).packagesParser,
  'zip-listing': async () => (await zipParsers()).listingParser,
  'zip-corrections': async () => (await zipParsers()).correctionsParser,
  'zip-review': async () => (await zipParsers()).reviewParser,
  'zip-tests': async () => (await zipParsers()).testsParser,
  roster: async () => (await import('./domain/rosters/roster-parser.ts')).rosterParser,
  code: async () => (await import('./domain/problems/code-parser.ts')).codeParser,
  'sample-submission': async () => (await import('./domain/problems/sample-submission.ts')).sampleSubmissionParser,
  statement: async () => (await import('./domain/problems/render-statement.ts')).statementParser,
});
