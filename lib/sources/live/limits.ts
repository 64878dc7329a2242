import { SECOND } from "@/lib/core/time";
import { MIB } from "../streams";

/** What one visit may ask of an API server, and take from it. */
export const LIMITS = {
  requestsAtOnce: 4,
  /** So many requests may go as fast as they are answered, and `requestsPerSecond` after that. */
  requestBurst: 1000,
  requestsPerSecond: 200,
  pagesPerList: 2000,
  /** From sending a request to the last byte of its answer. */
  requestTimeoutMs: 45 * SECOND,
  /** Of one answer, unpacked. */
  answerBytes: 256 * MIB,
};
export type Limits = typeof LIMITS;
