// How many decimals pages show. The API and downloads are never rounded in this way.

export const SCORE_DECIMALS = 2;
/** As prediction contests show. */
export const VALUE_DECIMALS = 5;
const MAX_DECIMALS = 12;

/** Rounds as the number reads: 1.005 gives 1.01, although it is stored as a little less. */
export function roundedTo(amount: number, decimals: number): number {
  const scaled = Math.abs(amount) * 10 ** decimals;
  if (scaled >= 1e15) return amount;
  return (Math.sign(amount) * Math.round(Number(scaled.toPrecision(15)))) / 10 ** decimals;
}

/**
 * The decimals for a column of amounts: the `usual` number, fewer if fewer lose nothing, and more if different amounts
 * would look the same. The amounts `beside` them get the same decimals, but need not be told apart.
 */
export function decimalsFor(amounts: number[], usual: number, beside: number[] = []): number {
  const all = [...amounts, ...beside];
  const largest = all.reduce((most, amount) => Math.max(most, Math.abs(amount)), 0);
  const leadingZeros = largest > 0 ? Math.max(0, -1 - Math.floor(Math.log10(largest))) : 0;
  const enough = Math.min(usual + leadingZeros, MAX_DECIMALS);
  const countDistinct = (decimals: number): number => new Set(amounts.map((one) => roundedTo(one, decimals))).size;
  let decimals = 0;
  while (decimals < enough && all.some((one) => roundedTo(one, decimals) !== roundedTo(one, MAX_DECIMALS))) decimals++;
  const distinct = countDistinct(MAX_DECIMALS);
  while (countDistinct(decimals) < distinct) decimals++;
  return decimals;
}
