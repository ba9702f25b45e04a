import * as z from "zod";
import { createTransport } from "../shared/adapters/transport.ts";
import type { Transport } from "../shared/ports/google.ts";
import { paced } from "./pacing.ts";
import { withProgress } from "./terminal.ts";

const endpointSchema = z.url("GCP_ENDPOINT must be a URL, such as http://127.0.0.1:8080").optional();

/** Google, for commands that only read. */
export function googleTransport(): Transport {
  const { data: endpoint, error } = endpointSchema.safeParse(process.env.GCP_ENDPOINT || undefined);
  if (error) throw new Error(z.prettifyError(error));
  return paced(createTransport({ endpoint }));
}

/** Runs `work` against Google, and counts its calls on a terminal. */
export function usingGoogle<T>(work: (google: Transport) => Promise<T>): Promise<T> {
  const google = googleTransport();
  let [asked, answered] = [0, 0];
  const counting: Transport = (request) => {
    asked++;
    return google(request).finally(() => answered++);
  };
  return withProgress(() => `Reading Google Cloud: ${answered} of ${asked} calls`, work(counting));
}
