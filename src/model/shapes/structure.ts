export interface Structure {
  name: string;
}
