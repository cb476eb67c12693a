/**
 * A pure function that keeps its last result for each object, as long as the other arguments stay the same as JSON.
 * Neither the object nor the result may be changed afterwards.
 */
export function memoized<Key extends object, Rest extends unknown[], Result>(
  work: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const known = new WeakMap<Key, { basis: string; result: Result }>();
  return (key, ...rest) => {
    const basis = JSON.stringify(rest);
    if (known.get(key)?.basis !== basis) known.set(key, { basis, result: work(key, ...rest) });
    return known.get(key)!.result;
  };
}
