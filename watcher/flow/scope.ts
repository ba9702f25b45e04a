import type { Context } from "../ports.ts";
import { onAbort } from "./aborts.ts";

export interface Scope {
  context: Context;
  end: () => void;
}

/** A context that ends with its parent, or sooner. */
export function scopeOf(parent: Context): Scope {
  const controller = new AbortController();
  const forget = onAbort(parent.signal, () => controller.abort());
  const end = (): void => {
    forget();
    controller.abort();
  };
  return { context: { ...parent, signal: controller.signal }, end };
}
