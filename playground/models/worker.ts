import { type Model, prepareModel } from './prepare.ts';

/** The model, or why the file cannot be used. */
export type Reply = Model | string;

addEventListener('message', async ({ data }: MessageEvent<File>) => {
  const reply: Reply = await prepareModel(data).catch((error: Error) => error.message);
  postMessage(reply);
});
