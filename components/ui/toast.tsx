import { useEffect, useState, type ReactNode } from "react";
import { Button } from "./button";
import { copyText } from "./copy";
import { Notice } from "./notice";
import type { Tone } from "./tone";

const SHOWN_MS = 4000;

interface Message {
  title: string;
  /** A `broken` message stays until it is dismissed. */
  tone: Tone;
  text?: string;
}

interface Toast {
  tell: (title: string, tone?: Tone) => void;
  fail: (error: Error) => void;
  /** `what` completes "Copied …". Where the browser refuses, the text is shown instead. */
  copy: (what: string, text: string) => Promise<void>;
  /** Render it once. */
  outlet: ReactNode;
}

/** Shows the result of an action that has no place of its own on the page, such as a shortcut. */
export function useToast(): Toast {
  const [message, setMessage] = useState<Message | null>(null);
  useEffect(() => {
    if (!message || message.tone === "broken") return;
    const timer = setTimeout(() => setMessage(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);

  return {
    tell: (title, tone = "healthy") => setMessage({ title, tone }),
    fail: (error) => setMessage({ title: error.message, tone: "broken" }),
    async copy(what, text) {
      if (await copyText(text)) return setMessage({ title: `Copied ${what}.`, tone: "healthy" });
      const title = `The browser refused to copy ${what}. Here it is:`;
      setMessage({ title, tone: "broken", text });
    },
    outlet: (
      <div
        role="status"
        className="fixed inset-x-4 bottom-4 z-30 mx-auto mb-0 w-fit max-w-[min(36rem,100%-2rem)] rounded-lg shadow-lg"
      >
        {message && (
          <Notice tone={message.tone} title={message.title}>
            {message.text && (
              <pre
                tabIndex={0}
                className="max-h-40 overflow-y-auto font-mono text-xs whitespace-pre-wrap select-all"
              >
                {message.text}
              </pre>
            )}
            {message.tone === "broken" && <Button onClick={() => setMessage(null)}>Dismiss</Button>}
          </Notice>
        )}
      </div>
    ),
  };
}
