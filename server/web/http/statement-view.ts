import { say, type Text } from '../../../common/words/say.ts';
import { fileAddress, type ShownStatement } from '../../domain/problems/shown-statement.ts';

export type Body =
  | { kind: 'pdf'; address: string; link: Text }
  | { kind: 'source'; why: Text; fault: string | null; text: string }
  | { kind: 'html'; html: string; lang: string | undefined; direction: ShownStatement['direction'] };

export interface StatementView {
  /** Empty unless there is a choice. The language that is shown has no address. */
  languages: { name: string; address: string | null }[];
  body: Body;
  /** `suffix` follows the word "Sample" where there are several. */
  samples: (ShownStatement['samples'][number] & { suffix: string })[];
  attachments: { name: string; address: string }[];
}

function bodyOf({ statement, html, fault, direction }: ShownStatement, base: string): Body {
  if (statement.format === 'pdf')
    return { kind: 'pdf', address: fileAddress(base, statement.text), link: say('Open the statement (PDF)') };
  if (html !== null) return { kind: 'html', html, lang: statement.language?.replace('_', '-'), direction };
  const why = fault
    ? say('This statement is too large to be shown as a page, so here is its source.')
    : say('This statement uses LaTeX that cannot be shown as a page, so here is its source.');
  return { kind: 'source', why, fault, text: statement.text };
}

/** `base` is the problem's address, and `linkTo` gives the address of the statement in another language. */
export function statementView(shown: ShownStatement, base: string, linkTo: (code: string) => string): StatementView {
  const { statement, samples } = shown;
  const languages = shown.languages.length > 1 ? shown.languages : [];
  return {
    languages: languages.map(({ code, name }) => ({
      name,
      address: code === statement.language ? null : linkTo(code),
    })),
    body: bodyOf(shown, base),
    samples: samples.map((sample) => ({
      ...sample,
      suffix: samples.length > 1 ? ` ${sample.name.replace(/^sample[-_]?(?=.)/i, '')}` : '',
    })),
    attachments: Object.keys(statement.attachments).map((name) => ({ name, address: fileAddress(base, name) })),
  };
}
