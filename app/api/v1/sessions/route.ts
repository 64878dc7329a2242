import { defineRoute } from "@/app/api/_lib/define-route";
import { passwordSignInSchema } from "@/lib/contracts/access";
import { requireSignIn } from "@/lib/services/access/decide";

export const POST = defineRoute({
  summary: "Sign in as the local admin",
  body: passwordSignInSchema,
  status: 204,
  handle: (runtime, { body }) => requireSignIn(runtime).withPassword(body.password),
});
