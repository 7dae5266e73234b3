import { type FieldKind, foldKey } from '../../model/records';

/** A field whose type is in no record and no template. */
export interface TypeQuestion {
  id: string;
  key: string;
  /** The answer holds for all records of this template. Absent for a key that no record has: unanswered, it is left out. */
  template?: string;
  /** Its first value. */
  text: string;
}

/** By `TypeQuestion.id`. */
export type TypeAnswers = Readonly<Record<string, FieldKind | undefined>>;

/** What an edit has to ask the user. The caller makes the same edit again with the answers. */
export class TypeQuestions {
  private readonly byId = new Map<string, TypeQuestion>();

  constructor(private readonly answers: TypeAnswers = {}) {}

  /** Answered or not. */
  get asked(): TypeQuestion[] {
    return [...this.byId.values()];
  }

  /** Those without which the edit is incomplete. */
  get open(): TypeQuestion[] {
    return this.asked.filter(({ id, template }) => template !== undefined && !this.answers[id]);
  }

  /** `template` is a `templateId`. */
  ask(key: string, text: string, template?: string): FieldKind | undefined {
    const id = `${template ?? '*'} ${foldKey(key)}`;
    if (!this.byId.has(id)) this.byId.set(id, { id, key, template, text });
    return this.answers[id];
  }
}
