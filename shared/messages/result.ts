/** What the control plane publishes for a cluster's watcher to write back. */
import * as z from "zod";
import { jsonObjectSchema } from "../json.ts";
import { MESSAGE_FORMAT, objectIdSchema, orderSchema } from "./change.ts";
import { productNameSchema } from "./product.ts";

export const eventSchema = z.object({
  type: z.enum(["Normal", "Warning"]),
  reason: z.string(),
  message: z.string(),
  /** Epoch milliseconds. With the object and the text it identifies the Event, so a duplicate makes no second one. */
  at: z.int(),
});
export type ObjectEvent = z.infer<typeof eventSchema>;

export const resultSchema = z.object({
  format: z.literal(MESSAGE_FORMAT),
  object: objectIdSchema,
  /** Of the latest change that was taken in. It joins the logs of both sides, and ties a release to a term. */
  order: orderSchema.optional(),
  /** Epoch milliseconds, strictly rising for an object. Kept as `status.reportedAt`, so that a late result loses. */
  reportedAt: z.int(),
  /** The whole status, less `reportedAt`. */
  status: jsonObjectSchema,
  events: z.array(eventSchema),
  /** `sealed` is a JWE of `SealedProducts`, to be written before the status. `retired` are to be deleted. */
  products: z.object({ sealed: z.string(), retired: z.array(productNameSchema) }).optional(),
  /** The cloud side of a deletion is finished: remove the finalizer. */
  release: z.boolean(),
});
export type Result = z.infer<typeof resultSchema>;
