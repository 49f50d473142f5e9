/** What programs print must not send control codes to the terminal. */
export const harmless = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '?');
