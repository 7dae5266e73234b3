import type { Arrangement, FoundArchive } from '../../model/game';
import { compareNaturally } from '../../model/natural-order';
import { baseName, foldPath } from '../../model/paths';

const Tier = { base: 0, expansion: 1, locale: 2, patch: 3, update: 4, alternate: 5 } as const;
/** By tier. */
const GROUPS = ['Base game', 'Expansions', 'Languages', 'Patches and mods', 'Updates', 'Updates'];

const EXPANSION = /^(expansion\d*|lichking|broodat|war3x.*|d2(exp|x.+)|hellfire|hf(monk|music|voice|bard|barb))$/;
const WOW_LOCALE =
  /(?:^|-)(en(?:us|gb|cn|tw|sg)|dede|es(?:es|mx)|frfr|itit|kokr|plpl|pt(?:br|pt)|ruru|zh(?:cn|tw))(?=-|$)/;

/** A file's name in lower case, without `.mpq` and a container's extension after it. */
const stemOf = (path: string): string => baseName(foldPath(path)).replace(/(\.mpqe?)?(\.part|\.0)?$/, '');

interface Standing {
  tier: number;
  /** Orders the archives of one tier: an update's build, or what follows "patch-". */
  step: string;
  isLocalised: boolean;
}

function standingOf(path: string): Standing {
  const stem = stemOf(path);
  const isLocalised = WOW_LOCALE.test(stem);
  const neutral = stem.replace(WOW_LOCALE, '');
  const at = (tier: number, step = ''): Standing => ({ tier, step, isLocalised });
  if (stem === 'alternate') return at(Tier.alternate);
  if (stem.includes('update')) return at(Tier.update, /\d+$/.exec(neutral)?.[0]);
  if (stem.includes('patch') || stem === 'war3mod') return at(Tier.patch, neutral.replace(/^war3patch$/, ''));
  if (isLocalised)
    return at(
      Tier.locale,
      ['expansion', 'lichking'].find((name) => stem.startsWith(name)),
    );
  if (EXPANSION.test(stem)) return at(Tier.expansion, stem);
  // Numbered parts of the base game follow the plain one: common, common-2.
  return at(Tier.base, /-(\d+)$/.exec(stem)?.[1]);
}

/** The 3.3.5 client loads `patch-enUS`, `patch`, every `patch-enUS-?`, and then every `patch-?`. */
const patchGroupOf = ({ tier, step, isLocalised }: Standing): number =>
  tier === Tier.patch ? (['', 'patch'].includes(step) ? 0 : 2) + Number(!isLocalised) : 0;

/**
 * Base, expansions, locales, patches (`patch`, `patch-2`, `patch-A`), then updates by build.
 * A locale's update lies just above the general one of the same build. `alternate` beats them all.
 */
export function arrangeLayers(archives: readonly FoundArchive[]): Arrangement {
  const ranked = archives
    .map((found) => ({ found, ...standingOf(found.path) }))
    .sort(
      (a, b) =>
        a.tier - b.tier ||
        patchGroupOf(a) - patchGroupOf(b) ||
        compareNaturally(a.step, b.step) ||
        Number(a.isLocalised) - Number(b.isLocalised),
    );
  return { layers: ranked.map(({ found, tier }) => ({ found, enabled: true, group: GROUPS[tier] })), warnings: [] };
}
