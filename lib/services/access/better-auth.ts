import { createHmac, hash } from "node:crypto";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth, type BetterAuthOptions } from "better-auth/minimal";
import { genericOAuth, type GenericOAuthConfig } from "better-auth/plugins/generic-oauth";
import type { ProviderSettings, SignInSettings } from "@/lib/contracts/sign-in-settings";
import { messageOf } from "@/lib/core/errors";
import { SECOND } from "@/lib/core/time";
import { findPerson, removePerson } from "@/lib/store/people";
import { storable } from "@/lib/store/store";
import type { Runtime } from "../runtime";
import { record } from "./audit";
import { claimsSchema, discoveryUrl, nameOf, readClaims, roleOf } from "./claims";

export const PROVIDER_ID = "oidc";

export type Base = Pick<Runtime, "settings" | "store" | "log" | "now" | "key">;

/** Only the few calls in `sign-in.ts` reach it: its sign-up, linking and reset routes are not served. */
export function createAuth(
  base: Base,
  signIn: SignInSettings,
): ReturnType<typeof betterAuth<BetterAuthOptions>> {
  const { settings, store, log, key } = base;
  const { publicUrl, provider } = signIn;
  const secure = publicUrl.startsWith("https:");
  return betterAuth<BetterAuthOptions>({
    baseURL: publicUrl,
    // Changing the key, the password, the provider or a group mapping therefore ends every session.
    secret: createHmac("sha256", key).update(JSON.stringify(signIn)).digest("hex"),
    database: prismaAdapter(store.db, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    plugins: provider ? [genericOAuth({ config: [providerConfig(base, provider)] })] : [],
    user: {
      additionalFields: { role: { type: "string" }, subject: { type: "string", required: false } },
      validateUserInfo: ({ source }) => refuseWithoutRole(base, provider, source.oauth?.profile),
    },
    account: { accountLinking: { enabled: false }, updateAccountOnSignIn: false },
    // A session that renewed itself would keep a role after its group is gone.
    session: { expiresIn: settings.sessionLifetimeMs / SECOND, disableSessionRefresh: true },
    databaseHooks: {
      account: {
        create: {
          before: async () => ({ data: { accessToken: null, refreshToken: null, idToken: null } }),
        },
      },
      session: { create: { after: ({ userId }) => noteSignIn(base, userId) } },
    },
    advanced: {
      // Its own prefix is `__Secure-`, which would let a sibling domain plant a cookie.
      useSecureCookies: false,
      cookiePrefix: secure ? "__Host-shakedown" : "shakedown",
      defaultCookieAttributes: { secure },
      // Our own guard finds the client's address and limits the rate.
      ipAddress: { disableIpTracking: true },
    },
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    onAPIError: { errorURL: `${publicUrl}/sign-in` },
    // The other arguments may hold tokens.
    logger: {
      log: (_level, reason) => log.warn({ reason: messageOf(reason) }, "A sign-in failed"),
    },
  });
}

function providerConfig({ log }: Base, provider: ProviderSettings): GenericOAuthConfig {
  const { clientId, clientSecret, scopes } = provider;
  return {
    providerId: PROVIDER_ID,
    discoveryUrl: discoveryUrl(provider),
    clientId,
    clientSecret,
    scopes,
    authentication: clientSecret ? "basic" : "post",
    pkce: true,
    requireIdTokenVerification: true,
    disableProviderLogout: true,
    overrideUserInfo: true,
    async getUserInfo({ idToken, accessToken }) {
      try {
        if (!idToken) throw new Error("The provider sent no ID token.");
        return { ...(await readClaims(provider, idToken, accessToken)), emailVerified: false };
      } catch (error) {
        log.warn({ reason: messageOf(error) }, "A sign-in failed");
        return null;
      }
    },
    accountSubject: ({ profile }) => keyOf(provider, claimsSchema.parse(profile).sub),
    mapProfileToUser(profile) {
      const claims = claimsSchema.parse(profile);
      return {
        email: keyOf(provider, claims.sub),
        name: nameOf(claims),
        role: roleOf(claims, provider),
        subject: storable(claims.sub),
      };
    },
  };
}

/** better-auth identifies users by email, but only the issuer and the subject never change. */
function keyOf({ issuer }: ProviderSettings, subject: string): string {
  return `${hash("sha256", `${issuer} ${subject}`)}@oidc.invalid`;
}

/** Refuses a user who is in no mapped group, and ends their sessions in other browsers too. */
async function refuseWithoutRole(
  base: Base,
  provider: ProviderSettings | null,
  profile: unknown,
): Promise<{ error: string } | undefined> {
  const claims = claimsSchema.parse(profile);
  if (provider && roleOf(claims, provider)) return undefined;
  if (provider) await removePerson(base.store, keyOf(provider, claims.sub));
  const groups = (provider && claims[provider.groupsClaim]) ?? "none sent";
  await record(base, "session.refuse", { name: nameOf(claims), subject: claims.sub, groups });
  return { error: "no_role" };
}

async function noteSignIn(base: Base, id: string): Promise<void> {
  const { name, role, subject } = await findPerson(base.store, id);
  await record(base, "session.start", { role, subject }, { kind: "person", id, name });
}
