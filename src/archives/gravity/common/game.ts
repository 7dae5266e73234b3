// Apart from the layouts, because every visit loads this.
export const GAME = 'ragnarok';
