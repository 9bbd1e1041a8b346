const unitMs = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

export function parseDuration(text) {
  if (!/^\d+(ms|s|m|h)( *\d+(ms|s|m|h))*$/.test(text)) throw new RangeError(`Not a duration: ${text}`);
  const parts = [...text.matchAll(/(\d+)(ms|s|m|h)/g)];
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * unitMs[unit], 0);
}
