/** Preloaded. Sends TLS that ignores the proxy to the port FRONT_PORT, and lets no host name be looked up. */
import dns from "node:dns";
import { env } from "node:process";
import tls from "node:tls";

const LOOPBACK = "127.0.0.1";
const { connect } = tls;
const { lookup } = dns;

tls.connect = (options, ...rest) => connect({ ...options, host: LOOPBACK, port: env.FRONT_PORT }, ...rest);
dns.lookup = (host, ...rest) => {
  if (host !== LOOPBACK) throw new Error(`${host} is not loopback`);
  lookup(host, ...rest);
};
