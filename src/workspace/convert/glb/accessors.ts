import type { Accessor, Document, GLTF, TypedArray } from '@gltf-transform/core';

/** Stores numbers in the file, after `convert` if that is given. The same array is stored only once. */
export type AddAccessor = <Numbers extends TypedArray>(
  type: GLTF.AccessorType,
  numbers: Numbers,
  convert?: (numbers: Numbers) => TypedArray,
) => Accessor;

export function accessorsOf(document: Document): AddAccessor {
  const added = new Map<TypedArray, Accessor>();
  return (type, numbers, convert) => {
    const known = added.get(numbers);
    if (known?.getType() === type) return known;
    // The buffer is made on demand, since glTF allows no empty one.
    const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
    const accessor = document.createAccessor('', buffer).setType(type);
    added.set(numbers, accessor.setArray(convert?.(numbers) ?? numbers));
    return accessor;
  };
}
