import type { ComponentProps, ReactNode } from "react";
import { Saved } from "./badge";
import { Button } from "./button";
import { ErrorNotice } from "./notice";

interface WriteButtonProps extends ComponentProps<typeof Button> {
  write: { error: Error | null; isPending: boolean };
}

/** A button that is busy while its write runs, under the error of the last attempt. */
export function WriteButton({ write, ...button }: WriteButtonProps): ReactNode {
  return (
    <>
      <ErrorNotice error={write.error} />
      <Button busy={write.isPending} {...button} />
    </>
  );
}

export function Submit(props: WriteButtonProps): ReactNode {
  return <WriteButton type="submit" variant="primary" {...props} />;
}

/** For a form that stays open, and so has to say that it was saved. */
export function Save({
  write,
  ...button
}: WriteButtonProps & { write: { isSaved: boolean } }): ReactNode {
  return (
    <>
      <ErrorNotice error={write.error} />
      <div className="flex items-center gap-3">
        <Button type="submit" busy={write.isPending} {...button}>
          Save
        </Button>
        <Saved when={write.isSaved} />
      </div>
    </>
  );
}
