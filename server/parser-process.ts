// The program of a parser's process. Each parser is loaded when it is first asked for, so that the process starts quickly.

import { serveParsers } from './base/parsing/serve-parsers.ts';

serveParsers({
  outputs: async () => (await import('./domain/submissions/unpack-outputs.ts')).outputsParser,
  packages: async () => (await import('./domain/packages/packages-parser.ts')).packagesParser,
  'zip-listing': async () => (await import('./domain/authoring/test-zips/zip-parsers.ts')).listingParser,
  'zip-tests': async () => (await import('./domain/authoring/test-zips/zip-parsers.ts')).testsParser,
  roster: async () => (await import('./domain/rosters/roster-parser.ts')).rosterParser,
  statement: async () => (await import('./domain/problems/render-statement.ts')).statementParser,
});
