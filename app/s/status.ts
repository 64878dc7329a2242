import { NextResponse } from "next/server";
import { findShare } from "@/lib/services/links/share-token";
import { runtime } from "@/lib/services/access/guarded-runtime";

/** A page cannot choose its own status, so the proxy gives that of a share which does not open. */
export async function closedShareResponse(request: Request): Promise<Response | undefined> {
  const token = /^\/s\/([^/]+)/.exec(new URL(request.url).pathname)?.[1];
  if (!token) return undefined;
  try {
    const share = await findShare(runtime("share"), token);
    if (share?.state === "active") return undefined;
    return NextResponse.next({ status: share ? 410 : 404 });
  } catch {
    // The page looks the share up again. It logs the failure and explains it, which a proxy cannot.
    return undefined;
  }
}
