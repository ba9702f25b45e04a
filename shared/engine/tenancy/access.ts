/** One pass's way to Google: every call is checked, charged to a budget, and made as the tenant. */
import { GoogleFailure } from "../../google/failure.ts";
import type { JsonObject } from "../../json.ts";
import { type GoogleRequest, type GoogleResponse, type Transport, Withheld } from "../../ports/google.ts";
import type { Engine } from "../context.ts";
import { foresee, spend } from "./budget.ts";
import { lookupOf, type Place, placeOf, places } from "./directory.ts";
import { actingAs } from "./identity.ts";
import { apiOf } from "./quotas.ts";
import { isNumber, judge, type Verdict } from "./rights.ts";
import { isRead, mentionsIn, nameOf, type Need, reachOf, type Scope } from "./scopes.ts";
import type { Lane } from "./shares.ts";
import type { Standing } from "./standing.ts";

/** The registration forbids it. */
export class Denied extends Withheld {}

export interface Errand {
  lane: Exclude<Lane, "poll">;
  /** The resource is yet to be made, so a read is only of use if a write can follow. */
  isNew: boolean;
  /** The address of the operation that the record is following. */
  operation: () => string | undefined;
  /** Ends every denial. */
  advice: string;
}

export class Access {
  readonly #engine: Engine;
  readonly #standing: Standing;
  readonly #errand: Errand;
  readonly #asTenant: Transport;
  readonly #answers: JsonObject[] = [];

  constructor(engine: Engine, standing: Standing, errand: Errand) {
    this.#engine = engine;
    this.#standing = standing;
    this.#errand = errand;
    this.#asTenant = actingAs(engine, standing.account);
  }

  /** The same for all who have the same rights and identity. Only their work may share a call. */
  get tenant(): string {
    return this.#standing.key;
  }

  verdict(scope: Scope, need: Need): Promise<Verdict> {
    return judge(this.#standing.tenant, scope, need, (each) => this.#lookUp(each));
  }

  /** Throws unless the tenant is allowed all of `scopes`. `where` is the field that names them. */
  async require(scopes: readonly Scope[], need: Need, where?: string): Promise<void> {
    for (const scope of scopes) {
      const verdict = await this.verdict(scope, need);
      if (verdict === "allowed") continue;
      const { namespace, refusal, account = "the control plane" } = this.#standing;
      const { advice } = this.#errand;
      const what = `${nameOf(scope)}${where ? `, which ${where} names` : ""}`;
      const denial = refusal ?? `the namespace ${namespace} may not ${need} ${what}`;
      if (verdict === "denied") throw new Denied(`${denial}. ${advice}`);
      // It stands for Google's own 403, which may only mean that a project is not made yet, or is gone.
      const why = `it does not exist, or ${account} may not read it or what it is in`;
      throw new GoogleFailure("denied", `${denial}: ${why}. ${advice}`);
    }
  }

  /** A project's id, given its id or number. */
  async projectId(project: string): Promise<string> {
    const place = isNumber(project) ? await this.#lookUp({ type: "projects", id: project }) : undefined;
    return (place?.state === "found" && place.names[0]?.id) || project;
  }

  readonly google: Transport = async (request) => {
    const { acted, mentioned } = reachOf(request);
    const [scope] = acted;
    // We started it, and must see it end even if the right to has gone since.
    if (request.url === this.#errand.operation()) return this.#call(request, scope, "poll");
    if (!scope) {
      const address = request.url.replace(/\?.*/s, "");
      throw new Denied(`${address} is in no project that can be told from the call, so it is not called`);
    }
    if (request.method === "GET" && request.url.replace(/\?.*/s, "") === lookupOf(scope)?.url) {
      return this.#readScope(request, scope);
    }
    await this.require(acted, isRead(request) ? "use" : "manage");
    const given = new Set(mentioned.length > 0 ? this.#namesGiven() : []);
    const introduced = mentioned.filter(({ text }) => !given.has(text)).map((mention) => mention.scope);
    await this.require(introduced, "use");
    if (this.#standing.context?.requestProjectPolicy === "BILLING_PROJECT") {
      await this.require([{ type: "projects", id: this.#standing.context.billingProject ?? "" }], "use");
    }
    const response = await this.#call(request, scope, isRead(request) ? this.#errand.lane : "edit", true);
    if (response.status === 200) this.#answers.push(response.body);
    return response;
  };

  /** An update sends back much of what a read gave, which can name Google's own projects. */
  #namesGiven(): string[] {
    return Array.from(mentionsIn("", this.#answers), ({ text }) => text);
  }

  /** A read of a project, folder or bucket itself is its own lookup, so the answer is judged before it is given. */
  async #readScope(request: GoogleRequest, scope: Scope): Promise<GoogleResponse> {
    const unseen = await judge(this.#standing.tenant, scope, "use", () => Promise.resolve({ state: "hidden" }));
    if (unseen === "denied") await this.require([scope], "use");
    const response = await this.#call(request, scope, this.#errand.lane);
    places.forget(this.#engine, this.#placeKey(scope));
    if (response.status !== 200) return response;
    const place = placeOf(scope, response);
    // A call that names the project by its number often comes next.
    for (const name of [scope, ...(place.state === "found" ? place.names : [])])
      await places.get(this.#engine, this.#placeKey(name), () => Promise.resolve(place));
    await this.require([scope], "use");
    this.#answers.push(response.body);
    return response;
  }

  #placeKey(scope: Scope): string {
    return `${this.#standing.account ?? ""} ${nameOf(scope)}`;
  }

  #lookUp(scope: Scope): Promise<Place> {
    return places.get(this.#engine, this.#placeKey(scope), async () => {
      const request = lookupOf(scope);
      return request ? placeOf(scope, await this.#call(request, undefined, "edit")) : { state: "hidden" };
    });
  }

  async #projectOf(scope: Scope): Promise<string | undefined> {
    const place = scope.type === "buckets" ? await this.#lookUp(scope) : undefined;
    const project = place?.state === "found" ? place.parent : scope;
    return project?.type === "projects" ? this.projectId(project.id) : undefined;
  }

  /** A call in no project, or in one that is not yet known, is charged to the caller. */
  async #call(request: GoogleRequest, scope: Scope | undefined, lane: Lane, isJudged = false): Promise<GoogleResponse> {
    const { key: tenant, account, context } = this.#standing;
    const isKnown = scope && (isJudged || (scope.type === "projects" && !isNumber(scope.id)));
    const project = isKnown ? await this.#projectOf(scope) : undefined;
    const quotaProject = {
      SERVICE_ACCOUNT_PROJECT: undefined,
      RESOURCE_PROJECT: project,
      BILLING_PROJECT: isJudged ? context?.billingProject : undefined,
    }[context?.requestProjectPolicy ?? "SERVICE_ACCOUNT_PROJECT"];
    const charged = quotaProject ?? project ?? account?.replace(/^.*@|\..*$/g, "") ?? "the control plane's project";
    const charge = { project: charged, api: apiOf(request.url), tenant, lane };
    if (this.#errand.isNew && isJudged && lane === "edit") await foresee(this.#engine, { ...charge, use: "write" });
    await spend(this.#engine, { ...charge, use: isRead(request) ? "read" : "write" });
    return this.#asTenant({ ...request, ...(quotaProject && { quotaProject }) });
  }
}
