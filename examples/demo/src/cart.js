export function subtotal(lines) {
  return lines.reduce((sum, { priceCents, quantity }) => sum + priceCents * quantity, 0);
}

/** What the customer pays, in cents. A fraction of a cent is dropped. */
export function total(lines, discountPercent = 0) {
  return Math.floor(subtotal(lines) * (1 - discountPercent / 100));
}
