import { InputError, isInputError } from "@/lib/core/errors";

/** Bad input that has a more exact HTTP status than 400. */
export class Refusal extends InputError {
  constructor(
    readonly status: number,
    message: string,
    /** The guard sends these with it. */
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** By shape, since pages and the program that loads them each have their own copy of the class. */
export function statusOf(error: InputError): number {
  return "status" in error && typeof error.status === "number" ? error.status : 400;
}

export function isNotFound(error: unknown): boolean {
  return isInputError(error) && statusOf(error) === 404;
}

/** A change here would last only until the next start. */
export function refuseIfDeclared(what: string, declared: boolean | undefined): void {
  if (!declared) return;
  throw new Refusal(409, `${what} is declared in the configuration file: change it there.`);
}
