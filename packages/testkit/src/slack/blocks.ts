import { z } from "zod";

// Block Kit, as far as Sluice uses it, with Slack's limits. Anything else is refused.

const plain = (most: number): z.ZodType<{ text: string }> =>
  z.strictObject({
    type: z.literal("plain_text"),
    text: z.string().min(1).max(most),
    emoji: z.boolean().optional(),
  });

const Text = z.union([
  plain(3000),
  z.strictObject({
    type: z.literal("mrkdwn"),
    text: z.string().min(1).max(3000),
    verbatim: z.boolean().optional(),
  }),
]);

const id = z.string().min(1).max(255);

const Button = z.strictObject({
  type: z.literal("button"),
  action_id: id,
  text: plain(75),
  value: z.string().max(2000),
  style: z.enum(["primary", "danger"]).optional(),
  confirm: z
    .strictObject({ title: plain(100), text: plain(300), confirm: plain(30), deny: plain(30) })
    .optional(),
});

const Input = z.strictObject({
  type: z.literal("input"),
  block_id: id,
  label: plain(2000),
  hint: plain(2000).optional(),
  optional: z.boolean().optional(),
  element: z.discriminatedUnion("type", [
    z.strictObject({ type: z.literal("plain_text_input"), action_id: id, multiline: z.boolean().optional() }),
    z.strictObject({
      type: z.literal("static_select"),
      action_id: id,
      options: z
        .array(z.strictObject({ text: plain(75), value: z.string().max(150) }))
        .min(1)
        .max(100),
    }),
  ]),
});

const areDistinct = (ids: string[]): boolean => new Set(ids).size === ids.length;

export const Blocks = z
  .array(
    z.discriminatedUnion("type", [
      z.strictObject({ type: z.literal("section"), text: Text }),
      z.strictObject({ type: z.literal("context"), elements: z.array(Text).min(1).max(10) }),
      z.strictObject({
        type: z.literal("actions"),
        elements: z
          .array(Button)
          .min(1)
          .max(25)
          .refine((all) => areDistinct(all.map((one) => one.action_id))),
      }),
    ]),
  )
  .max(50);
export type Blocks = z.infer<typeof Blocks>;

export const Modal = z.strictObject({
  type: z.literal("modal"),
  title: plain(24),
  submit: plain(24),
  private_metadata: z.string().max(3000),
  blocks: z
    .array(Input)
    .min(1)
    .max(100)
    .refine((all) => areDistinct(all.map((one) => one.block_id))),
});
export type Modal = z.infer<typeof Modal>;

export function textsOf(blocks: Blocks): z.infer<typeof Text>[] {
  return blocks.flatMap((block) =>
    block.type === "section" ? [block.text] : block.type === "context" ? block.elements : [],
  );
}

export function buttonsOf(blocks: Blocks): z.infer<typeof Button>[] {
  return blocks.flatMap((block) => (block.type === "actions" ? block.elements : []));
}

/** What a reader sees. */
export function shown(blocks: Blocks): string {
  const texts = textsOf(blocks).map(({ text }) => text);
  return texts.join("\n").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/** Every mention and link that Slack would make of a message. */
export function activeParts(text: string, blocks: Blocks, findsNames: boolean): string[] {
  const find = (source: string, bare: boolean): string[] =>
    source.match(bare ? /<[^>]*>|(?<!\w)@\w+/g : /<[^>]*>/g) ?? [];
  return [
    ...find(text, findsNames),
    ...textsOf(blocks).flatMap((one) => find(one.text, !("verbatim" in one && one.verbatim))),
  ];
}
