// Apart from the layouts, because every visit loads this.
export const SIGNATURE = 'ARC\0';
