/** Reads what arrives. A fault never quotes the input, which could hold anything. */
import * as z from "zod";
import { MESSAGE_FORMAT } from "../shared/messages/change.ts";

export type Fault = { fault: "malformed"; reason: string } | { fault: "newer"; format: number };

const pushSchema = z.object({
  subscription: z.string(),
  message: z.object({ data: z.string().default(""), messageId: z.string().optional() }),
});

const newerSchema = z.object({ format: z.int().gt(MESSAGE_FORMAT) });

export interface Push {
  subscription: string;
  messageId: string | undefined;
  data: Buffer;
}

export function parsePush(body: unknown): Push | Fault {
  const push = pushSchema.safeParse(body);
  if (!push.success) return { fault: "malformed", reason: `not a Pub/Sub push request (${describe(push.error)})` };
  const { subscription, message } = push.data;
  return { subscription, messageId: message.messageId, data: Buffer.from(message.data, "base64") };
}

/** The first `most` lines. Latin-1 keeps every byte as it is, whatever was sent. */
export function linesOf(data: Buffer, most: number): Buffer[] {
  const lines = data.toString("latin1").split("\n", most);
  return lines.map((line) => Buffer.from(line, "latin1"));
}

export function parseMessage<T>(schema: z.ZodType<T>, payload: unknown): { message: T } | Fault {
  if (payload === undefined) return { fault: "malformed", reason: "not JSON" };
  const parsed = schema.safeParse(payload);
  if (parsed.success) return { message: parsed.data };
  const newer = newerSchema.safeParse(payload);
  return newer.success ? { fault: "newer", ...newer.data } : { fault: "malformed", reason: describe(parsed.error) };
}

function describe({ issues }: z.ZodError): string {
  // Below the second level, keys are the sender's own text.
  const faults = issues.slice(0, 3).map(({ path, message }) => `${path.slice(0, 2).join(".") || "body"}: ${message}`);
  return faults.join("; ");
}
