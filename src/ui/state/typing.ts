/** Text that has been typed into a file and not applied. */
export interface Typing {
  name: string;
  layer: number;
  apply(): Promise<void>;
  discard(): void;
}

let list: () => Typing[] = () => [];

/** For the text editor, which is loaded late, to tell where its typing is. */
export function provideTyping(provider: () => Typing[]): void {
  list = provider;
}

export const typingIn = (layers: readonly { id: number }[]): Typing[] =>
  list().filter(({ layer }) => layers.some(({ id }) => id === layer));
