import { Document, isScalar, visit } from 'yaml';

/** Settings as a person would write them, with each short list of words on one line. */
export function yamlText(settings: object): string {
  const document = new Document(settings, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every((item) => isScalar(item) && /^\S{0,40}$/.test(String(item.value)));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, blockQuote: false });
}
