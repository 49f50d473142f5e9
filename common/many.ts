/** Beyond a dozen outputs or test cases, lists are compact and judging shows its progress. */
export const isMany = (count: number): boolean => count > 12;
