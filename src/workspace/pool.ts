/** The calls that a pool serves. `tasks.ts` lists them and fills in this type, so that users of the pool do not import each other. */
export interface Tasks {}

export interface Pool {
  /** How many tasks run side by side. */
  size: number;
  tasks: Tasks;
}
