import { z } from "zod";

const plainText = [
  "a-sample",
  "A_SAMPLE",
  "abcd",
  "a@example.com",
  "src/**",
  "1",
  "step-1",
  "A longer line.",
];
const hashes = ["a".repeat(64), "a".repeat(40)];

// Some of these end up as a command for the runner, so none of them is one.
const oddText = [
  ...[
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "a\udfffb",
    "\u{10FFFF}",
    "\u202e\r\n",
    "%",
    "%E0%A4%A",
    "a/b",
    "..",
    "[",
  ],
  ...["__proto__", "constructor", "toString", "null", "{}", "-1", "1e400", "NaN", "9".repeat(30), "SL-0"],
  ...[`SL-${"9".repeat(30)}`, "__proto__.x", "{a,b}".repeat(30), "\\", "*".repeat(200)],
  ...[64, 100, 128, 200, 500, 3000].flatMap((length) => ["a".repeat(length), "価".repeat(length)]),
];
const oddNumbers = [0, -1, 0.5, 1e-320, 2 ** 31, 9e15, Number.MAX_SAFE_INTEGER, 1e21, Number.MAX_VALUE];
const oddShapes = [
  null,
  true,
  [],
  {},
  [null],
  [[]],
  JSON.parse('{"__proto__":{"polluted":1}}'),
  { toString: 1 },
];

export const jsonSchemaOf = (schema) => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });

/** Makes inputs from a JSON Schema: valid in form, if often odd. `real(name)` gives a value that exists. */
export function inputMaker({ pick, chance, below }, real) {
  const anything = () => pick(pick([oddText, oddNumbers, oddShapes]));

  function text({ pattern, minLength = 0, maxLength = Infinity }) {
    const fits = (given) =>
      given.length >= minLength && given.length <= maxLength && new RegExp(pattern ?? "", "u").test(given);
    const longest = maxLength < 100_000 ? ["価".repeat(maxLength), "\u0001".repeat(maxLength)] : [];
    const odd = chance(0.3) ? pick([...oddText, ...longest].filter(fits)) : undefined;
    return odd ?? pick(plainText.filter(fits)) ?? hashes.find(fits) ?? "a";
  }

  function number({ type, minimum = -Infinity, maximum = Infinity }) {
    const fits = (given) => given >= minimum && given <= maximum && (type !== "integer" || given % 1 === 0);
    return pick((chance(0.3) ? oddNumbers : [1, 2, 100]).filter(fits)) ?? minimum;
  }

  function object({ properties = {}, required = [], additionalProperties, propertyNames = {} }) {
    const odds = pick([0, 0.15, 0.5]);
    const named = Object.entries(properties)
      .filter(([name]) => required.includes(name) || name === "flow_id" || chance(odds))
      .map(([name, schema]) => [name, (chance(0.93) ? real(name, schema) : undefined) ?? make(schema)]);
    const isOpen = additionalProperties && named.length === 0;
    const free = isOpen ? [[make({ type: "string", ...propertyNames }), make(additionalProperties)]] : [];
    return Object.fromEntries([...named, ...free]);
  }

  function make(schema) {
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return make(pick(choices));
    if (schema.enum) return pick(schema.enum);
    if (schema.const !== undefined) return schema.const;
    const makers = {
      string: text,
      number,
      integer: number,
      object,
      boolean: () => chance(0.5),
      null: () => null,
      array: ({ items = {}, minItems = 0 }) =>
        Array.from({ length: minItems || below(3) }, () => make(items)),
    };
    return (makers[pick([schema.type].flat())] ?? anything)(schema);
  }

  /** The same value with one part replaced, or one field added. */
  function spoil(value) {
    const entries = typeof value === "object" && value ? Object.entries(value) : [];
    if (entries.length === 0 || chance(0.1)) return anything();
    const [key, child] = pick(entries);
    if (Array.isArray(value)) return value.with(Number(key), spoil(child));
    return Object.fromEntries([...entries, [chance(0.1) ? pick(oddText) : key, spoil(child)]]);
  }

  return { make, spoil, oddText: () => pick(oddText) };
}
