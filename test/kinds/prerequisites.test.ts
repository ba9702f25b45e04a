import { expect, test } from "vitest";
import { network, networkRef } from "../world/compute.ts";
import { instance, object } from "../world/objects.ts";
import { newWorld } from "../world/world.ts";

const connected = [
  network(),
  object("ComputeAddress", "services", {
    location: "global",
    networkRef,
    addressType: "INTERNAL",
    purpose: "VPC_PEERING",
    prefixLength: 20,
  }),
  object("ServiceNetworkingConnection", "private", {
    networkRef,
    service: "servicenetworking.googleapis.com",
    reservedPeeringRanges: [{ name: "services" }],
  }),
];
const sql = instance("db", { settings: { ipConfiguration: { ipv4Enabled: false, privateNetworkRef: networkRef } } });
const redis = object("RedisInstance", "cache", {
  region: "us-central1",
  memorySizeGb: 1,
  connectMode: "PRIVATE_SERVICE_ACCESS",
  authorizedNetworkRef: networkRef,
});
const alloy = object("AlloyDBCluster", "orders", { location: "us-central1", networkConfig: { networkRef } });

const hostsWritten = (gcp) =>
  gcp
    .writes()
    .map(({ url }) => new URL(url).host.split(".")[0])
    .filter((host) => host !== "compute");

test("a connection asks for its project's number once", async () => {
  const { user, gcp } = await newWorld();
  await user.apply(connected);
  await user.delete(connected);

  expect(user.unsettled()).toEqual([]);
  expect(gcp.calls.filter(({ url }) => url.includes("cloudresourcemanager"))).toHaveLength(1);
});

test.each([
  ["sqladmin", sql],
  ["redis", redis],
  ["alloydb", alloy],
])("a private instance of %s comes after its network's connection, and goes before it", async (host, resource) => {
  const { user, gcp } = await newWorld();
  await user.apply([resource, ...connected]);
  expect(user.unsettled()).toEqual([]);
  await user.delete([...connected, resource]);

  expect(user.unsettled()).toEqual([]);
  expect(hostsWritten(gcp)).toEqual(["servicenetworking", host, host, "servicenetworking"]);
  expect(gcp.failures()).toEqual([]);
});

test("a connection says which instance still uses it", async () => {
  const { user } = await newWorld();
  await user.apply([sql, ...connected]);
  await user.delete("ServiceNetworkingConnection/private");
  expect(user.message("ServiceNetworkingConnection/private")).toContain("still used by SQLInstance demo-project/db");
});

test("another namespace's broken connection holds no instance up", async () => {
  const { user } = await newWorld();
  const broken = object(
    "ServiceNetworkingConnection",
    "broken",
    { ...connected[2].spec, networkRef: { ...networkRef, namespace: "demo-project" } },
    { namespace: "demo-other" },
  );
  await user.apply([network(), broken, sql]);
  expect(user.reason("SQLInstance/db")).toBe("UpToDate");
});

test("an AlloyDB cluster's users, read pools and backups wait for its primary instance", async () => {
  const { user, gcp } = await newWorld();
  const clusterRef = { name: "orders" };
  const all = [
    network(),
    alloy,
    object("AlloyDBUser", "shop", { clusterRef, userType: "ALLOYDB_BUILT_IN", password: { value: "a-password" } }),
    object("AlloyDBBackup", "monday", { location: "us-central1", clusterNameRef: clusterRef }),
    object("AlloyDBInstance", "pool", { clusterRef, instanceType: "READ_POOL", readPoolConfig: { nodeCount: 1 } }),
    object("AlloyDBInstance", "primary", { clusterRef, instanceType: "PRIMARY" }),
  ];
  await user.apply(all);
  expect(user.unsettled()).toEqual([]);
  await user.delete("AlloyDBInstance/primary");
  expect(user.message("AlloyDBInstance/primary")).toContain("read pools: pool");
  await user.delete(all);

  expect(user.unsettled()).toEqual([]);
  expect(gcp.failures()).toEqual([]);
});
