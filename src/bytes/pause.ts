/** Waits for a time. To yield the thread inside a loop, use the job's `takeTurn`. */
export const pause = (ms = 0): Promise<void> => new Promise((resume) => setTimeout(resume, ms));
