const START = Buffer.from(',"managedFields":[');
/** Kubernetes writes them last in the metadata, and there is no other array inside them. */
const END = Buffer.from(']},"spec":');

/**
 * Cuts managed fields out of a page of pods, in place. No rule reads a pod's, and they are half of
 * what there is to parse. Neither mark can stand inside a string, where its quotes would be escaped.
 * A page in another layout stays as it is.
 */
export function withoutManagedFields(page: Buffer): Buffer {
  let [written, kept] = [0, 0];
  for (let start = page.indexOf(START); start >= 0; start = page.indexOf(START, start + 1)) {
    const end = page.indexOf("]", start);
    if (end < 0) break;
    if (!END.equals(page.subarray(end, end + END.length))) continue;
    written += page.copy(page, written, kept, start);
    kept = end + 1;
    start = end;
  }
  return page.subarray(0, written + page.copy(page, written, kept));
}
