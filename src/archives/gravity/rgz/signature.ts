// Apart from the layouts, because every visit loads this.
export const GZIP_SIGNATURE = '\x1f\x8b\x08';
