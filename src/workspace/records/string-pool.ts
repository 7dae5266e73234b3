import type { Bytes } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { detached } from '../../bytes/detached';
import { invalid } from '../../bytes/errors';
import { CODE_PAGES, decodeText, loadEncoder, type TextEncode } from '../../codecs/text';
import { packRecord } from '../../model/packed-record';
import type { Field } from '../../model/records';
import type { Layer } from '../stack/layer';
import { AsciiIndex } from './ascii-index';

const pools = new WeakMap<Layer, StringPool>();

/** The ids of a database's strings by their text. A new text is added to the layer's edits. */
export class StringPool {
  private readonly ascii?: AsciiIndex;
  /** The strings that `ascii` does not have: those with other bytes, and the added ones. */
  private readonly ids = new Map<string, number>();
  private readonly ownCount: number;
  private count: number;

  private constructor(
    private readonly layer: Layer,
    private readonly codePage: string,
    private readonly encode: TextEncode,
  ) {
    const own = layer.original.records?.strings;
    this.count = this.ownCount = own?.starts.length ?? 0;
    this.ascii = own && this.count > 0 ? new AsciiIndex(own) : undefined;
    for (const id of this.ascii?.others ?? []) this.learn(id);
  }

  static async of(layer: Layer): Promise<StringPool> {
    const { codePage } = layer;
    if (pools.get(layer)?.codePage !== codePage) {
      const encode = await loadEncoder(codePage);
      // Another call may have made the pool meanwhile.
      if (pools.get(layer)?.codePage !== codePage) pools.set(layer, new StringPool(layer, codePage, encode));
    }
    return pools.get(layer) as StringPool;
  }

  readonly idOf = (text: string): number => {
    const id = this.find(text);
    if (id !== undefined) return id;
    const bytes = this.encode(text) ?? this.encode(text.normalize('NFC'));
    if (!bytes) {
      throw invalid(
        `"${text}" cannot be written in ${CODE_PAGES[this.codePage]}, the code page chosen for ${this.layer.name}`,
      );
    }
    return this.add(detached(text), bytes);
  };

  /** The same for a string as a database stores it. */
  idOfBytes(bytes: Bytes): number {
    const text = decodeText(bytes, this.codePage);
    return this.find(text) ?? this.add(text, bytes);
  }

  bytesOf(id: number): Bytes {
    const own = this.layer.original.records?.strings;
    const ownCount = own?.starts.length ?? 0;
    return own && id < ownCount ? byteStringAt(own, id) : this.layer.edits.addedStrings[id - ownCount];
  }

  pack(fields: readonly Field[]): Bytes {
    return packRecord(fields, this.idOf);
  }

  private add(text: string, bytes: Bytes): number {
    this.ids.set(text, this.count);
    this.layer.edits.addedStrings.push(bytes);
    return this.count++;
  }

  /** It first learns the strings that restored edits have added. */
  private find(text: string): number | undefined {
    while (this.count < this.ownCount + this.layer.edits.addedStrings.length) this.learn(this.count++);
    return this.ascii?.idOf(text) ?? this.ids.get(text);
  }

  private learn(id: number): void {
    const text = decodeText(this.bytesOf(id), this.codePage);
    if (!this.ids.has(text)) this.ids.set(text, id);
  }
}
