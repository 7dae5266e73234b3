/** Even without a length, it lets this thread handle the messages that wait, such as a cancel. */
export const pause = (ms = 0): Promise<void> => new Promise((resume) => setTimeout(resume, ms));
