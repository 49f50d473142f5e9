import { IntlMessageFormat } from 'intl-messageformat';

/** The parser's kinds of element. */
const [NUMBER, PLURAL, TAG] = /** @type {const} */ ([2, 6, 8]);

/** @typedef {ReturnType<IntlMessageFormat['getAst']>[number]} Element */

/** @param {Element[]} elements @returns {Element[]} */
const allOf = (elements) =>
  elements.flatMap((element) => [
    element,
    ...allOf('children' in element ? element.children : []),
    ...allOf('options' in element ? Object.values(element.options).flatMap(({ value }) => value) : []),
  ]);

/** @param {string} message */
const elementsOf = (message) => allOf(new IntlMessageFormat(message, 'en').getAst());

/** Its parameters and tags. @param {Element[]} elements */
const namesIn = (elements) =>
  [
    ...new Set(
      elements.flatMap((one) =>
        one.type > 0 && 'value' in one ? (one.type === TAG ? `<${one.value}>` : `{${one.value}}`) : [],
      ),
    ),
  ]
    .sort()
    .join(' ');

/** @param {string} code @param {string} message @param {string} wording @returns {string | null} */
function faultOf(code, message, wording) {
  const english = elementsOf(message);
  const own = elementsOf(wording);
  if (namesIn(own) !== namesIn(english))
    return `has ${namesIn(own) || 'nothing'} where ${namesIn(english) || 'nothing'} belongs`;
  // A message without values is shown as it is written.
  if (!namesIn(english) && wording.includes("''")) return 'has a doubled apostrophe';
  const counts = english.flatMap((one) => (one.type === PLURAL || one.type === NUMBER ? one.value : []));
  const rules = new Intl.PluralRules(code);
  const needed = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)));
  for (const one of own) {
    if (one.type !== PLURAL) continue;
    if (!counts.includes(one.value)) return `counts {${one.value}}, which is no count`;
    const lacking = [...needed].find((form) => !(form in one.options) && !(form === 'zero' && '=0' in one.options));
    if (lacking) return `lacks the plural form "${lacking}"`;
  }
  return null;
}

/** @param {string} code @param {Record<string, string>} catalogue @param {string[]} messages @returns {string[]} */
export function catalogueFaults(code, catalogue, messages) {
  const unused = Object.keys(catalogue).filter((message) => !messages.includes(message));
  const faults = messages.flatMap((message) => {
    const wording = catalogue[message];
    try {
      const fault = wording ? faultOf(code, message, wording) : 'is missing';
      return fault ? `"${message}" ${fault}.` : [];
    } catch (error) {
      return `"${message}" cannot be read: ${error}.`;
    }
  });
  return [...faults, ...unused.map((message) => `"${message}" is no longer used.`)];
}
