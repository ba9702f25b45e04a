import { expect, test } from "vitest";
import { ANNOTATION } from "../../shared/names.ts";
import { object, PUBSUB, topic } from "../world/objects.ts";
import { newWorld } from "../world/world.ts";

const api = object("Service", "pubsub.googleapis.com", {}, { annotations: { [ANNOTATION.deletionPolicy]: "delete" } });
const topics = Array.from({ length: 20 }, (_, at) => topic(`topic-${at}`));

test("an object for an API disturbs none of the settled resources that use the API", async () => {
  const { user, gcp } = await newWorld();
  await user.apply(topics);
  gcp.calls.length = 0;
  await user.apply(api);
  expect(user.unsettled()).toEqual([]);
  expect(gcp.calls.filter(({ url }) => url.includes(PUBSUB))).toEqual([]);
});

test("an API stays enabled until the last resource that uses it is gone", async () => {
  const { user, gcp } = await newWorld();
  const disablings = () => gcp.writes().filter(({ url }) => url.endsWith(":disable"));
  await user.apply([api, topic("orders")]);
  await user.delete("Service/pubsub.googleapis.com");
  expect(disablings()).toEqual([]);
  await user.delete("PubSubTopic/orders");
  expect(disablings()).toHaveLength(1);
});
