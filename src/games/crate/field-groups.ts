import type { FieldGroups } from '../../model/field-groups';

/** The records do not group their fields, so this goes by the words that the games use in keys. */
export const FIELD_GROUPS: FieldGroups = {
  groups: [
    {
      name: 'General',
      keys: /^(?:templateName|Class|FileDescription|description|set[A-Z]|item|bitmap)|Classification$/,
    },
    {
      name: 'Requirements and cost',
      keys: /^(?:level|strength|dexterity|intelligence)Requirement|^itemCost|^itemLevel/,
    },
    { name: 'Attributes', keys: /^(?:character|charLevel|racialBonus)/ },
    { name: 'Offence', keys: /^(?:offensive|conversion|weaponDamage|handHitDamage|projectile(?:Launch|Pierc|Expl))/ },
    { name: 'Defence', keys: /^(?:defensive|block|damageAbsorption)/ },
    { name: 'Retaliation', keys: /^retaliation/ },
    { name: 'Skills and pets', keys: /^(?:skill|augment|modifi|pet|spawnObjects|specialAttack)|Skill[A-Z]/ },
    { name: 'Loot', keys: /^(?:loot|chanceToEquip|drop|gold|randomizer|bellSlope)|prefix|suffix/i },
    { name: 'Other' },
    {
      name: 'Looks and physics',
      keys: /^(?:actor|physics|outline|ragdoll|path|camera|scale$|maxTransparency|castsShadows)|(?:[mM]esh|[tT]exture|[sS]hader|[fF]x|Effect|[dD]issolve)(?![a-z])/,
      isMinor: true,
    },
    { name: 'Animations', keys: /Anim(?:ation)?(?![a-z])/, isMinor: true },
    { name: 'Sounds', keys: /^(?:voice|vox|foot)|[sS]ound(?![a-z])/, isMinor: true },
  ],
  memberWords:
    /^(?:chanceToEquip|loot)(?=[A-Z]\w+Item$)|(?:Name|Weight|Level|Min|Max|Chance|Speed|Ref|Index|Quantity)+$/g,
};
