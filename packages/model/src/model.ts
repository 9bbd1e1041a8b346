import type { MessageStreamParams } from "@anthropic-ai/sdk/resources/messages/messages";
import type { Reply } from "@sluice/core/call/exchange";
import type { Halt } from "@sluice/core/workflow/halt";

export type ModelRequest = MessageStreamParams;

/** A failure that is worth another try. */
export interface Retry {
  message: string;
  /** A lost attempt may have been billed, and any other certainly was not. */
  lost: boolean;
  /** The provider's `retry-after`. */
  afterMs?: number;
  rateLimited?: boolean;
}

/** How one request ended. */
export type Attempt =
  | { reply: Reply }
  /** Turned away unbilled, for a cause that only a person can mend. */
  | { halt: Halt }
  | { retry: Retry };

export interface Model {
  /** Makes exactly one request. When `signal` aborts, the stream is closed and the attempt is lost. */
  attempt(request: ModelRequest, signal: AbortSignal): Promise<Attempt>;
}
