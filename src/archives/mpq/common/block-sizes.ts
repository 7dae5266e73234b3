/** In a block container, each block is followed by its MD5 as text. */
export const BLOCK_SIZE = 0x4000;
export const MD5_TEXT_LENGTH = 32;
export const BLOCK_STRIDE = BLOCK_SIZE + MD5_TEXT_LENGTH;
/** After this many bytes a block container goes on in its next file. */
export const FULL_PART_SIZE = 0x2000 * BLOCK_STRIDE;
