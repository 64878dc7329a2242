import { setFlagsFromString } from "node:v8";

/** For a command that is over before V8's costliest optimisation has paid for itself. */
export function tuneForShortRun(): void {
  setFlagsFromString("--no-turbo-inlining");
}
