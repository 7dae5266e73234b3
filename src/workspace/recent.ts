/** The last few results, by key. One that fails is forgotten, so that asking again tries again. */
export class Recent<Value> {
  private readonly values = new Map<string, Promise<Value>>();

  constructor(private readonly capacity: number) {}

  get(key: string, make: () => Promise<Value>): Promise<Value> {
    let value = this.values.get(key);
    if (!value) {
      value = make();
      value.catch(() => this.values.delete(key));
    }
    this.values.delete(key);
    this.values.set(key, value);
    for (const oldest of this.values.keys()) if (this.values.size > this.capacity) this.values.delete(oldest);
    return value;
  }
}
