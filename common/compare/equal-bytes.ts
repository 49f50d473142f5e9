const MIN_NATIVE_RUN = 32;

/** How many leading bytes are equal. The steps grow, so the cost depends on the result and not on the length. */
export function equalLength(first: Buffer, second: Buffer): number {
  const limit = Math.min(first.length, second.length);
  let equal = 0;
  let growing = true;
  for (let step = MIN_NATIVE_RUN; step >= MIN_NATIVE_RUN && equal < limit; ) {
    const end = Math.min(equal + step, limit);
    if (first.compare(second, equal, end, equal, end) === 0) equal = end;
    else growing = false;
    step = growing ? step * 8 : step / 2;
  }
  while (equal < limit && first[equal] === second[equal]) equal++;
  return equal;
}
