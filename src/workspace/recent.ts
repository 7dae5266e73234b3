/** The last few results, by key. One that fails is forgotten, so that asking again tries again. */
export class Recent<Value> {
  private readonly values = new Map<string, Promise<Value>>();

  constructor(private readonly capacity: number) {}

  get(key: string, make: () => Promise<Value>): Promise<Value> {
    return this.set(key, this.peek(key) ?? make());
  }

  peek(key: string): Promise<Value> | undefined {
    return this.values.get(key);
  }

  set(key: string, value: Promise<Value>): Promise<Value> {
    value.catch(() => this.forget(key, value));
    this.values.delete(key);
    this.values.set(key, value);
    for (const oldest of this.values.keys()) if (this.values.size > this.capacity) this.values.delete(oldest);
    return value;
  }

  /** Does nothing if a newer value has taken the key. */
  forget(key: string, value: Promise<Value>): void {
    if (this.peek(key) === value) this.values.delete(key);
  }
}
