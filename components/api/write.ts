import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";

/** A write that may change anything on the page but its diffs. It settles once the page shows its effect. */
export function useWrite<Input = void, Result = unknown>(
  mutationFn: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn,
    onSettled: () =>
      client.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "documents" }),
  });
}
