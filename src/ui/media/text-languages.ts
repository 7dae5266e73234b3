import { HighlightStyle, StreamLanguage, type StreamParser, syntaxHighlighting } from '@codemirror/language';
import { json } from '@codemirror/legacy-modes/mode/javascript';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { properties } from '@codemirror/legacy-modes/mode/properties';
import { simpleMode } from '@codemirror/legacy-modes/mode/simple-mode';
import { xml } from '@codemirror/legacy-modes/mode/xml';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';
import type { Language } from '../../model/shapes/text';

const jass = simpleMode({
  start: [
    { regex: /\/\/.*/, token: 'comment' },
    { regex: /"(?:[^\\"]|\\.)*"?/, token: 'string' },
    { regex: /'[^']*'|(?:0x|\$)[\da-f]+|\d*\.?\d+/i, token: 'number' },
    {
      regex:
        /(?:(?:end)?(?:function|globals|if|loop|library|scope|struct|method)|takes|returns?|native|constant|local|set|call|then|else(?:if)?|exitwhen|type|extends|array|and|or|not|debug)\b/,
      token: 'keyword',
    },
    { regex: /(?:true|false|null|nothing)\b/, token: 'atom' },
    { regex: /(?:integer|real|boolean|string|handle|code)\b/, token: 'type' },
    { regex: /\w+/, token: null },
  ],
});

const PARSERS: Record<Language, StreamParser<unknown>> = { lua, jass, xml, json, ini: properties };

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.tagName, tags.heading], color: 'var(--purple)' },
  { tag: [tags.string, tags.attributeValue, tags.quote], color: 'var(--good)' },
  { tag: [tags.number, tags.atom, tags.bool, tags.null], color: 'var(--accent)' },
  { tag: [tags.attributeName, tags.propertyName, tags.definition(tags.variableName)], color: 'var(--link)' },
  { tag: [tags.typeName, tags.standard(tags.variableName)], color: 'var(--teal)' },
  { tag: [tags.comment, tags.meta], color: 'var(--muted)' },
]);

export const highlighting = (language: Language | undefined): Extension =>
  language ? [StreamLanguage.define(PARSERS[language]), syntaxHighlighting(COLOURS)] : [];
