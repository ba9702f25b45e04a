import pLimit from "p-limit";

/** A question waits only while this many are under way, and it is in that wait that requests fill. */
const REQUESTS_AT_ONCE = 2;
/** One that takes longer no longer counts, so that it holds up only its own questions. */
const LATE_MS = 500;

function settledOrLate(request: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LATE_MS);
    const settled = (): void => {
      clearTimeout(timer);
      resolve();
    };
    request.then(settled, settled);
  });
}

/**
 * Lets up to `most` questions share a request. That always starts after they were asked, so no answer is older than
 * its question. `send` answers in the order of the questions.
 */
export function pooled<Question, Answer>(
  most: number,
  send: (questions: Question[]) => Promise<Answer[]>,
): (question: Question) => Promise<Answer> {
  const limit = pLimit(REQUESTS_AT_ONCE);
  let filling: { questions: Question[]; answers: Promise<Answer[]> } | undefined;

  function open(): NonNullable<typeof filling> {
    const questions: Question[] = [];
    const answers = new Promise<Answer[]>((resolve) => {
      void limit(() => {
        if (filling?.questions === questions) filling = undefined;
        resolve(Promise.try(send, questions));
        return settledOrLate(answers);
      });
    });
    return { questions, answers };
  }

  return async (question) => {
    if (!filling || filling.questions.length === most) filling = open();
    const at = filling.questions.push(question) - 1;
    return (await filling.answers)[at] as Answer;
  };
}
