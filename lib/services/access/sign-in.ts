import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { providerUrlSchema, roleSchema } from "@/lib/contracts/access";
import type { SignInSettings } from "@/lib/contracts/sign-in-settings";
import { removePerson, saveLocalAdmin } from "@/lib/store/people";
import { Refusal } from "../errors";
import { addressBehind } from "./address";
import { record } from "./audit";
import { createAuth, PROVIDER_ID, type Base } from "./better-auth";
import { ownPage } from "./origin";
import type { SignIn } from "../sign-in-model";

const LOCAL_ADMIN = { id: "local-admin", name: "admin", email: "admin@shakedown.invalid" };

const personSchema = z.object({ id: z.string(), name: z.string(), role: roleSchema });

/** The settings alone decide whether there is a local admin, and what its password is. */
export async function openSignIn(base: Base, settings: SignInSettings): Promise<SignIn> {
  const { adminPassword, publicUrl } = settings;
  if (!adminPassword) await removePerson(base.store, LOCAL_ADMIN.email);
  else await saveLocalAdmin(base.store, LOCAL_ADMIN, await hashPassword(adminPassword), base.now());
  if (publicUrl.startsWith("http:")) {
    base.log.warn("The public URL is not https, so passwords and cookies travel in the clear");
  }
  const auth = createAuth(base, settings);
  const ways = { password: Boolean(adminPassword), provider: Boolean(settings.provider) };
  return {
    publicUrl,
    ways,
    addressOf: addressBehind(base.settings.trustedProxies),

    async identify(headers) {
      if (!headers.has("cookie")) return null;
      const person = personSchema.safeParse((await auth.api.getSession({ headers }))?.user);
      return person.success ? { kind: "person", ...person.data } : null;
    },

    async withPassword(password) {
      if (!ways.password) throw new Refusal(404, "This server has no local admin.");
      const body = { email: LOCAL_ADMIN.email, password };
      const answer = await auth.api.signInEmail({ body, asResponse: true });
      if (answer.ok) return new Response(null, { status: 204, headers: cookiesOf(answer) });
      await record(base, "session.refuse", { name: LOCAL_ADMIN.name });
      throw new Refusal(401, "The password is wrong.");
    },

    async leaveForProvider(next) {
      if (!ways.provider) throw new Refusal(404, "This server has no OIDC provider.");
      const callbackURL = ownPage(publicUrl, next);
      // After a failure, the next attempt must still lead to that page.
      const retry = new URL("/sign-in", publicUrl);
      if (callbackURL !== ownPage(publicUrl)) retry.searchParams.set("next", callbackURL);
      const body = { provider: PROVIDER_ID, callbackURL, errorCallbackURL: retry.href };
      const answer = await auth.api.signInSocial({ body, asResponse: true });
      if (!answer.ok)
        throw new Refusal(502, "Shakedown cannot reach the OIDC provider; its log says why.");
      return Response.json(providerUrlSchema.parse(await answer.json()), {
        headers: cookiesOf(answer),
      });
    },

    returnFromProvider({ url, headers }) {
      const callback = `${publicUrl}/api/auth/callback/${PROVIDER_ID}${new URL(url).search}`;
      return auth.handler(new Request(callback, { headers }));
    },

    async signOut(headers) {
      const answer = await auth.api.signOut({ headers, asResponse: true });
      return new Response(null, { status: 204, headers: cookiesOf(answer) });
    },
  };
}

/** better-auth's bodies repeat the session's token, which no script should see. */
function cookiesOf({ headers }: Response): [string, string][] {
  return headers.getSetCookie().map((cookie) => ["set-cookie", cookie]);
}
