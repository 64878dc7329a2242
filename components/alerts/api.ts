export const REFRESH_MS = 2000;

export function alertsRoute(list: "destinations" | "routes", name: string, below = ""): string {
  return `/alerts/${list}/${encodeURIComponent(name)}${below}`;
}
