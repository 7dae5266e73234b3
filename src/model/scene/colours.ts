import type { Material, Rgb } from '../shapes/scene';

const WHITE: Rgb = [1, 1, 1];
const PLAIN_GREY: Rgb = [0.725, 0.698, 0.651];

/** For a surface that names no material. */
export const NO_MATERIAL: Material = { name: '', isTwoSided: true };

/** What a material is drawn in. White would hide the shape of a model that has no texture. */
export const drawnColour = ({ colour }: Material, isTextured: boolean): Rgb =>
  colour ?? (isTextured ? WHITE : PLAIN_GREY);

/** From sRGB to the linear values that glTF and three.js work with, both from 0 to 1. */
export const toLinear = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;

const MAX_SHORT = 0xffff;
const LINEAR_SHORTS = Uint16Array.from({ length: 256 }, (_, byte) => Math.round(toLinear(byte / 255) * MAX_SHORT));

/** `Mesh.colours` as linear values. Bytes would be too coarse for the dark ones. */
export function linearColours(colours: Uint8Array): Uint16Array<ArrayBuffer> {
  return new Uint16Array(colours).map((byte, at) => (at % 4 === 3 ? (byte * MAX_SHORT) / 255 : LINEAR_SHORTS[byte]));
}
