import { parseDecimal } from '../../model/decimal';
import { type FieldKind, type FieldType, foldKey } from '../../model/records';

/** A key whose type is in no record and no template. It is asked about once, and the answer holds for all records. */
export interface TypeQuestion {
  id: string;
  key: string;
  /** The first template that it was met with. Absent for a key that no record has: unanswered, it is left out. */
  template?: string;
  /** Its first value. */
  text: string;
  /** The narrowest type that holds all the values that were met. */
  proposed: FieldType;
}

/** By `TypeQuestion.id`. */
export type TypeAnswers = Readonly<Record<string, FieldKind | undefined>>;

/** Each type holds the values of those before it. */
const WIDENING: readonly FieldType[] = ['bool', 'int', 'float', 'string'];

/** The games' tools write every float with decimals. They write bools as 0 and 1, which cannot be told from ints. */
function typeOf(text: string): FieldType {
  if (/^\s*(?:true|false)\s*$/i.test(text)) return 'bool';
  const items = text.split(';').flatMap((item) => item.trim() || []);
  if (items.every((item) => /^[+-]?\d+$/.test(item) && Math.abs(Number(item)) < 2 ** 31)) return 'int';
  return items.every((item) => parseDecimal(item.replace(',', '.')) !== undefined) ? 'float' : 'string';
}

export const proposedAnswers = (questions: readonly TypeQuestion[]): TypeAnswers =>
  Object.fromEntries(questions.map(({ id, proposed }) => [id, { type: proposed, isList: false }]));

/** What an edit has to ask the user. The caller makes the same edit again with the answers. */
export class TypeQuestions {
  private readonly byId = new Map<string, Omit<TypeQuestion, 'proposed'>>();
  private readonly types = new Map<string, FieldType>();

  constructor(private readonly answers: TypeAnswers = {}) {}

  /** Answered or not. */
  get asked(): TypeQuestion[] {
    return Array.from(this.byId.values(), (question) => ({
      ...question,
      proposed: this.types.get(question.id) as FieldType,
    }));
  }

  /** Those without which the edit is incomplete. */
  get open(): TypeQuestion[] {
    return this.asked.filter(({ id, template }) => template !== undefined && !this.answers[id]);
  }

  /** `template` is a `templateId`. */
  ask(key: string, text: string, template?: string): FieldKind | undefined {
    const id = idOf(key);
    if (!this.byId.has(id)) this.byId.set(id, { id, key, template, text });
    const answer = this.answers[id];
    const type = answer && this.types.has(id) ? undefined : typeOf(text);
    if (type && WIDENING.indexOf(type) > WIDENING.indexOf(this.types.get(id) as FieldType)) this.types.set(id, type);
    return answer;
  }

  /** Tells that some record has words under a key, so that its numbers elsewhere are strings too, as in an equation. */
  noteText(key: string): void {
    this.types.set(idOf(key), 'string');
  }
}

/** The prefix keeps a key such as `constructor` apart from the members that every object has. */
const idOf = (key: string): string => `key ${foldKey(key)}`;
