/** Calls `load` once for each key, however many callers ask at the same time. A failure is not kept. */
export function cached(load) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) {
      const result = load(key).catch((error) => {
        results.delete(key);
        throw error;
      });
      results.set(key, result);
    }
    return results.get(key);
  };
}
