import { subtotal, total } from "./cart.js";

const dollars = (cents) => `$${(cents / 100).toFixed(2)}`;

export function receipt(lines, discountPercent = 0) {
  const toPay = total(lines, discountPercent);
  return [
    ...lines.map(
      ({ name, priceCents, quantity }) => `${quantity} x ${name} ${dollars(priceCents * quantity)}`,
    ),
    ...(discountPercent > 0 ? [`${discountPercent}% off -${dollars(subtotal(lines) - toPay)}`] : []),
    `Total ${dollars(toPay)}`,
  ].join("\n");
}
