import { randomUUID } from "node:crypto";
import { type DocumentReference, Firestore } from "@google-cloud/firestore";
import { FirestoreClient } from "@google-cloud/firestore-api";
import { grpc, Status } from "google-gax";
import type { Store, Version } from "../../ports/store.ts";
import { pooled } from "../pool.ts";
import { type EncodedWrite, encodeWrites } from "../writes.ts";
import { encodeId, toStored, toWrite, versionOf } from "./firestore-layout.ts";
import { matcherOn } from "./firestore-queries.ts";
import { retrying } from "./retry.ts";

const READS_IN_REQUEST = 100;
const FAILED_EXPECTATION = [Status.FAILED_PRECONDITION, Status.ALREADY_EXISTS, Status.NOT_FOUND];

export interface FirestoreOptions {
  projectId: string;
  databaseId?: string;
  /** `HOST:PORT` of Google's emulator. */
  emulatorHost?: string;
}

export interface FirestoreStore extends Store {
  close(): Promise<void>;
}

export function createFirestoreStore(options: FirestoreOptions): FirestoreStore {
  const { projectId, databaseId = "(default)", emulatorHost } = options;
  const database = `projects/${projectId}/databases/${databaseId}`;
  const reader = new Firestore({ projectId, databaseId, ...(emulatorHost && { host: emulatorHost, ssl: false }) });
  // `WriteBatch` sends a commit again when its reply is lost, and does not tell. The second then fails against the
  // first, which looks just like losing a race. The plain client beneath it leaves the retries to us.
  const writer = new FirestoreClient({ projectId, ...(emulatorHost && plaintextTo(emulatorHost)) });

  const locate = (collection: string, id: string): DocumentReference => reader.collection(collection).doc(encodeId(id));
  const read = pooled(READS_IN_REQUEST, (documents: DocumentReference[]) => reader.getAll(...documents));
  const matches = matcherOn(reader);

  async function send(writes: EncodedWrite[], commit: string, ...retried: Status[]): Promise<Version[] | undefined> {
    const request = {
      database,
      writes: writes.map((write) =>
        toWrite(`${database}/documents/${locate(write.collection, write.id).path}`, write, commit),
      ),
    };
    try {
      const [{ writeResults, commitTime }] = await writer.commit(request, retrying(...retried));
      return writes.map((_write, at) => versionOf(writeResults?.[at]?.updateTime ?? commitTime));
    } catch (error) {
      if (hasCode(error, ...FAILED_EXPECTATION)) return undefined;
      throw error;
    }
  }

  /** Finds a commit by its mark. Not finding it proves nothing, since a later write may have replaced it. */
  async function recognise(writes: EncodedWrite[], commit: string): Promise<Version[] | undefined> {
    const snapshots = await reader.getAll(...writes.map(({ collection, id }) => locate(collection, id)));
    const marked = snapshots.find((snapshot) => snapshot.get("commit") === commit);
    // The writes of one commit share its time.
    return marked && writes.map(() => toStored(marked).version);
  }

  return {
    async get(collection, id) {
      const snapshot = await read(locate(collection, id));
      return snapshot.exists ? toStored(snapshot) : undefined;
    },

    async commit(unencoded) {
      const writes = encodeWrites(unencoded);
      if (writes.length === 0) return [];
      const commit = randomUUID();
      try {
        // An aborted commit is known to have had no effect.
        return await send(writes, commit, Status.ABORTED);
      } catch (cause) {
        if (!hasCode(cause, Status.UNAVAILABLE, Status.RESOURCE_EXHAUSTED)) throw cause;
        const again = await send(writes, commit, Status.ABORTED, Status.UNAVAILABLE, Status.RESOURCE_EXHAUSTED);
        const versions = again ?? (await recognise(writes, commit));
        if (versions) return versions;
        throw new Error("The reply to a commit was lost, and whether it took effect is unknown", { cause });
      }
    },

    async *query(collection, filter) {
      const seen = new Set<string>();
      for await (const snapshot of matches(collection, filter)) {
        if (!seen.has(snapshot.id)) yield toStored(snapshot);
        seen.add(snapshot.id);
      }
    },

    async close() {
      await Promise.all([reader.terminate(), writer.close()]);
    },
  };
}

function plaintextTo(host: string): { servicePath: string; port: number; sslCreds: grpc.ChannelCredentials } {
  const { hostname, port } = new URL(`http://${host}`);
  return { servicePath: hostname, port: Number(port), sslCreds: grpc.credentials.createInsecure() };
}

function hasCode(error: unknown, ...codes: Status[]): boolean {
  return error instanceof Error && "code" in error && codes.some((code) => code === error.code);
}
