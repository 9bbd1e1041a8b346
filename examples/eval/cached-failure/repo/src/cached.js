/** Calls `load` once for each key, however many callers ask at the same time. */
export function cached(load) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) results.set(key, load(key));
    return results.get(key);
  };
}
