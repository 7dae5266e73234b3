export interface Scene {
  name: string;
}
