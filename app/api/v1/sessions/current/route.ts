import { defineRoute } from "@/app/api/_lib/define-route";
import { requireSignIn } from "@/lib/services/access/decide";

export const DELETE = defineRoute({
  summary: "Sign out",
  status: 204,
  handle: (runtime, { request }) => requireSignIn(runtime).signOut(request.headers),
});
