import type { Bytes } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { invalid } from '../../bytes/errors';
import { CODE_PAGES, decodeText, loadEncoder, type TextEncode } from '../../codecs/text';
import { packRecord } from '../../model/packed-record';
import type { Field } from '../../model/records';
import type { Layer } from '../stack/layer';

const pools = new WeakMap<Layer, StringPool>();

/** The ids of a database's strings by their text. A new text is added to the layer's edits. */
export class StringPool {
  private readonly ids = new Map<string, number>();
  private count = 0;

  private constructor(
    private readonly layer: Layer,
    private readonly codePage: string,
    private readonly encode: TextEncode,
  ) {}

  static async of(layer: Layer): Promise<StringPool> {
    const { codePage } = layer;
    const encode = await loadEncoder(codePage);
    const kept = pools.get(layer);
    const pool = kept?.codePage === codePage ? kept : new StringPool(layer, codePage, encode);
    pools.set(layer, pool);
    return pool;
  }

  idOf(text: string): number {
    this.catchUp();
    const id = this.ids.get(text);
    if (id !== undefined) return id;
    const bytes = this.encode(text) ?? this.encode(text.normalize('NFC'));
    if (!bytes) {
      throw invalid(
        `"${text}" cannot be written in ${CODE_PAGES[this.codePage]}, the code page chosen for ${this.layer.name}`,
      );
    }
    // A copy, since a text that was cut from a file would keep all of that file in memory.
    return this.add(structuredClone(text), bytes);
  }

  /** The same for a string as a database stores it. */
  idOfBytes(bytes: Bytes): number {
    this.catchUp();
    const text = decodeText(bytes, this.codePage);
    return this.ids.get(text) ?? this.add(text, bytes);
  }

  bytesOf(id: number): Bytes {
    const own = this.layer.original.records?.strings;
    const ownCount = own?.starts.length ?? 0;
    return own && id < ownCount ? byteStringAt(own, id) : this.layer.edits.addedStrings[id - ownCount];
  }

  pack(fields: readonly Field[]): Bytes {
    return packRecord(fields, (text) => this.idOf(text));
  }

  private add(text: string, bytes: Bytes): number {
    this.ids.set(text, this.count);
    this.layer.edits.addedStrings.push(bytes);
    return this.count++;
  }

  /** Learns the archive's own strings, and those that restored edits have added. */
  private catchUp(): void {
    const ownCount = this.layer.original.records?.strings.starts.length ?? 0;
    const { addedStrings } = this.layer.edits;
    for (; this.count < ownCount + addedStrings.length; this.count++) {
      const text = decodeText(this.bytesOf(this.count), this.codePage);
      if (!this.ids.has(text)) this.ids.set(text, this.count);
    }
  }
}
