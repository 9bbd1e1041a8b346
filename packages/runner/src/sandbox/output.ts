import { limits } from "@sluice/core/limits";

const gap = "[the middle of the output was dropped]\n";

/** Keeps the start and the end of a stream of any length, in bounded memory. */
export class Output {
  readonly #head: Buffer[] = [];
  readonly #tail: Buffer[] = [];
  #headBytes = 0;
  #tailBytes = 0;
  #dropped = false;

  add(chunk: Buffer): void {
    if (this.#tail.length === 0 && this.#headBytes + chunk.length <= limits.commandOutputBytes / 2) {
      this.#head.push(chunk);
      this.#headBytes += chunk.length;
      return;
    }
    this.#tail.push(chunk);
    this.#tailBytes += chunk.length;
    while (this.#headBytes + this.#tailBytes + (this.#dropped ? gap.length : 0) > limits.commandOutputBytes) {
      this.#tailBytes -= this.#tail.shift()?.length ?? 0;
      this.#dropped = true;
    }
  }

  text(): string {
    if (!this.#dropped) return Buffer.concat([...this.#head, ...this.#tail]).toString();
    const head = Buffer.concat(this.#head).toString();
    const tail = Buffer.concat(this.#tail).toString();
    // Cut at line ends, since half of a secret would not be masked.
    const tailStart = tail.indexOf("\n") + 1 || 4096;
    return `${head.slice(0, head.lastIndexOf("\n") + 1 || -4096)}${gap}${tail.slice(tailStart)}`;
  }
}

/** Replaces each secret, each long line of one, and their usual encodings, with the secret's name. */
export function mask(text: string, secrets: Record<string, string>): string {
  const forms = Object.entries(secrets).flatMap(([name, value]) => {
    const lines = value.split(/\r?\n/).filter((line) => line.length >= 8);
    const base64 = Buffer.from(value).toString("base64").replace(/=+$/, "");
    const encoded = [base64, encodeURIComponent(value.toWellFormed()), JSON.stringify(value).slice(1, -1)];
    return value ? [...new Set([value, ...lines, ...encoded])].map((form) => [form, name] as const) : [];
  });
  // Not one regular expression: a long secret makes it too large, and the error would quote it.
  const found = forms.flatMap(([form, name]) =>
    startsOf(form, text).map((start) => ({ start, end: start + form.length, name })),
  );
  let [masked, done] = ["", 0];
  for (const { start, end, name } of found.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) masked += `${text.slice(done, start)}[secret ${name}]`;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

function startsOf(part: string, text: string): number[] {
  const starts: number[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) starts.push(at);
  return starts;
}
