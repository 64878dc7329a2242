import type { Page, PageQuery } from "@/lib/contracts/common";
import type { Comment, MarkType, NewComment, NewMark, Triage } from "@/lib/contracts/triage";
import {
  countComments,
  findCommentPage,
  findMarks,
  findMutesInForce,
  insertComment,
  insertMark,
  removeComment,
  removeMark,
} from "@/lib/store/triage";
import { currentAuthor } from "../access/visit";
import { requireCluster } from "../clusters/find";
import { Refusal } from "../errors";
import type { Runtime } from "../runtime";
import { catchUp } from "../history/catch-up";

/** Triage belongs to a cluster and a finding's id, so it shows in every report with that finding. */
interface FindingAddress {
  /** The cluster's name. */
  name: string;
  finding: string;
}

export async function getTriage(runtime: Runtime, name: string): Promise<Triage> {
  const { id } = await requireCluster(runtime, name);
  return {
    marks: await findMarks(runtime.store, [id]),
    mutes: await findMutesInForce(runtime.store, [id], runtime.now()),
    commentCounts: await countComments(runtime.store, id),
  };
}

export async function markFinding(
  runtime: Runtime,
  { name, finding, type }: FindingAddress & { type: MarkType },
  { title }: NewMark = {},
  author = currentAuthor(),
): Promise<void> {
  const { id: clusterId } = await requireCluster(runtime, name);
  const mark = { clusterId, finding, type, title: title ?? null };
  await insertMark(runtime.store, { ...mark, author, createdAt: runtime.now() });
  if (type !== "acknowledged") await catchUp(runtime, clusterId);
}

export async function unmarkFinding(
  runtime: Runtime,
  { name, finding, type }: FindingAddress & { type: MarkType },
): Promise<void> {
  const { id: clusterId } = await requireCluster(runtime, name);
  await removeMark(runtime.store, { clusterId, finding, type });
  if (type !== "acknowledged") await catchUp(runtime, clusterId);
}

export async function listComments(
  runtime: Runtime,
  { name, finding }: FindingAddress,
  query: PageQuery = {},
): Promise<Page<Comment>> {
  const { id: clusterId } = await requireCluster(runtime, name);
  return findCommentPage(runtime.store, { clusterId, finding }, query);
}

export async function addComment(
  runtime: Runtime,
  { name, finding }: FindingAddress,
  { text }: NewComment,
  author = currentAuthor(),
): Promise<Comment> {
  const { id: clusterId } = await requireCluster(runtime, name);
  return insertComment(runtime.store, {
    clusterId,
    finding,
    text,
    author,
    createdAt: runtime.now(),
  });
}

export async function deleteComment(
  runtime: Runtime,
  { name, finding, id }: FindingAddress & { id: string },
): Promise<void> {
  const { id: clusterId } = await requireCluster(runtime, name);
  if (!(await removeComment(runtime.store, { clusterId, finding, id }))) {
    throw new Refusal(404, `This finding has no comment with the id ${JSON.stringify(id)}.`);
  }
}
