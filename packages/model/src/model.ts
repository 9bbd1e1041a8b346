import type { MessageStreamParams } from "@anthropic-ai/sdk/resources/messages/messages";
import type { Reply } from "@sluice/core/call/exchange";
import type { Halt } from "@sluice/core/workflow/halt";

export type ModelRequest = MessageStreamParams;

/** How one request ended. */
export type Attempt =
  | { reply: Reply }
  /** Turned away unbilled, for a cause that only a person can mend. */
  | { halt: Halt }
  /** Worth another try. A `lost` attempt may have been billed, and any other certainly was not. */
  | { retry: { message: string; lost: boolean; afterMs?: number } };

export interface Model {
  /** Makes exactly one request. When `signal` aborts, the stream is closed and the attempt is lost. */
  attempt(request: ModelRequest, signal: AbortSignal): Promise<Attempt>;
}
