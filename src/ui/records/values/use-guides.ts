import { useEffect } from 'react';
import { create } from 'zustand';
import type { FileAddress } from '../../../library/page/files';
import type { FieldGroups } from '../../../model/field-groups';
import type { TemplateField } from '../../../model/templates';
import { api } from '../../api';
import { useCall } from '../../hooks/use-call';

interface Guides {
  template: readonly TemplateField[];
  rules: FieldGroups;
}

const NONE: Guides = { template: [], rules: { groups: [{ name: '' }], memberWords: /$/ } };

/** Neighbouring records mostly share a template, so the last one's guides keep the next from being laid out twice. */
const useLast = create<Guides & { stack?: number }>(() => NONE);

/** What a record's fields are laid out by. */
export function useGuides(address: FileAddress, isInDatabase: boolean): Guides {
  const { stack } = address;
  const { value: rules } = useCall(api.importing.fieldGroups, stack);
  const { value: template } = useCall(api.importing.templateOf, isInDatabase ? address : undefined);
  const last = useLast();
  useEffect(() => {
    if (rules) useLast.setState({ stack, rules, template: template ?? useLast.getState().template });
  }, [stack, rules, template]);
  return {
    rules: rules ?? last.rules,
    template: template ?? (isInDatabase && last.stack === stack ? last.template : NONE.template),
  };
}
