// Apart from the layouts, because every visit loads this.
export const SIGNATURE = 'ASSF (C) 2007 Aeomin DEV';
