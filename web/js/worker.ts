// The engine's Worker. Its first message starts it, and each later one is a request.

import { type Answerer, type Question, type Start, startAnswering } from "./answering";

let answer: Answerer | undefined;

onmessage = ({ data }: MessageEvent<Start | Question>) => {
  if ("module" in data) {
    const onStart = (started: Answerer): void => {
      answer = started;
      postMessage("started");
    };
    startAnswering(data).then(onStart, () => postMessage("failed"));
    return;
  }
  for (const heard of answer?.(data) ?? []) {
    postMessage(heard, { transfer: heard.reply ? [heard.reply.buffer] : [] });
  }
};
