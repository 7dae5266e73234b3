import { RummageError } from '../../../../bytes/errors';
import type { AssetContext, Setting } from '../../../../model/asset';
import { baseName, folderOf, foldPath } from '../../../../model/paths';
import { choose } from '../../../common/settings';
import type { Warnings } from '../../common/warnings';
import { isEarlyFile } from '../texture/decode';
import { agreement, bonesOf, Completeness, MIN_AGREEMENT, type ModelSource, openSource, trackNamesOf } from './source';

const MAX_LISTED = 100_000;
/** Each has to be unpacked to see what it holds. */
const MAX_EXAMINED = 24;
const MAX_CHOICES = 500;

/** Ragnarok pairs `3dmob/kguardian90_7.gr2` with `3dmob_bone/7_attack.gr2`. */
const modelNumber = (path: string): string | undefined => /_(\d+)\.gr2$/i.exec(path)?.[1];
const animationNumber = (path: string): string | undefined => /^(\d+)_/.exec(baseName(path))?.[1];

export interface ModelPairing {
  /** Gives the skeletons and meshes. */
  figure: ModelSource;
  /** Give the motions, in this order. */
  animated: ModelSource[];
  settings: Setting[];
}

/** Finds the model for a file of animations, or the files of animations for a model. */
export async function pair(opened: ModelSource, context: AssetContext, warnings: Warnings): Promise<ModelPairing> {
  const finder = new Finder(opened, context, warnings);
  const mayLackModel = opened.animations.length > 0 && opened.completeness < Completeness.texturedMeshes;
  const paired = mayLackModel ? await finder.findModel() : undefined;
  if (paired && paired.figure !== opened) return paired;
  const { animated, settings } = await finder.findAnimations();
  return { figure: opened, animated, settings: [...(paired?.settings ?? []), ...settings] };
}

class Finder {
  private readonly sources = new Map<string, ModelSource | undefined>();

  constructor(
    private readonly opened: ModelSource,
    private readonly context: AssetContext,
    private readonly warnings: Warnings,
  ) {}

  async findModel(): Promise<ModelPairing> {
    const { opened } = this;
    const paths = await this.candidates(animationNumber, modelNumber);
    const chosen = this.context.settings.model;
    let figure = chosen && paths.includes(chosen) ? await this.open(chosen, true) : undefined;
    for (const path of chosen === undefined ? paths.slice(0, MAX_EXAMINED) : []) {
      const source = await this.open(path);
      if (source && source.completeness > (figure ?? opened).completeness && fits(source, opened)) figure = source;
      if (figure?.completeness === Completeness.texturedMeshes) break;
    }
    const settings = paths.length > 0 ? [this.offer('model', 'Model', 'None', paths, figure?.path)] : [];
    return figure ? { figure, animated: [opened, figure], settings } : { figure: opened, animated: [opened], settings };
  }

  async findAnimations(): Promise<Omit<ModelPairing, 'figure'>> {
    const { opened } = this;
    const hasJoints = opened.root.list('Models').some((model) => bonesOf(model).length > 1);
    const paths = hasJoints ? await this.candidates(modelNumber, animationNumber) : [];
    // Only where there are too many to take them all does the user have to choose.
    const settings = paths.length > MAX_EXAMINED ? [this.offer('animations', 'Animation file', 'Nearest', paths)] : [];
    const chosen = settings[0]?.value;
    const found: ModelSource[] = [];
    for (const path of chosen ? [chosen] : paths.slice(0, MAX_EXAMINED)) {
      const source = await this.open(path, !!chosen);
      if (source && (chosen || (source.completeness < opened.completeness && fits(opened, source)))) found.push(source);
    }
    found.sort((a, b) => a.path.localeCompare(b.path));
    return { animated: chosen ? [...found, opened] : [opened, ...found], settings };
  }

  private offer(id: string, label: string, neutral: string, paths: readonly string[], usual = ''): Setting {
    const choices = Object.fromEntries([['', neutral], ...paths.map((path) => [path, baseName(path)])]);
    return choose(this.context, id, label, choices, usual);
  }

  /** The partners by number wherever they lie, then the files of the same folder, the likeliest first. */
  private async candidates(ownNumber: typeof modelNumber, partnerNumber: typeof modelNumber): Promise<string[]> {
    const own = foldPath(this.opened.path);
    const number = ownNumber(own);
    const others = (await this.context.findSiblings('**/*.gr2', MAX_LISTED)).filter((path) => foldPath(path) !== own);
    const isPartner = (path: string): boolean => number !== undefined && partnerNumber(path) === number;
    // Ragnarok's guardians have much the same skeleton, so there only the number tells whose a file is.
    const goesByNumber = number !== undefined && isEarlyFile(this.opened.root);
    const isNeighbour = (path: string): boolean =>
      folderOf(foldPath(path)) === folderOf(own) && !(goesByNumber && (modelNumber(path) ?? animationNumber(path)));
    // A model is often named after its folder, or begins as its animations do.
    const folderName = baseName(folderOf(own).slice(0, -1));
    const likeness = (path: string): number =>
      Math.max(...[baseName(own), folderName].map((name) => sharedStart(name, baseName(foldPath(path)))));
    const neighbours = others.filter(isNeighbour).map((path) => ({ path, likeness: likeness(path) }));
    neighbours.sort((a, b) => b.likeness - a.likeness);
    return [...new Set([...others.filter(isPartner), ...neighbours.map(({ path }) => path)])].slice(0, MAX_CHOICES);
  }

  /** Damage in a file that merely lies nearby is no concern of this one. */
  private async open(path: string, wasChosen = false): Promise<ModelSource | undefined> {
    if (this.sources.has(path)) return this.sources.get(path);
    let source: ModelSource | undefined;
    try {
      const bytes = await this.context.read(path);
      source = bytes && openSource(path, bytes);
    } catch (error) {
      const belongs = wasChosen || (modelNumber(path) ?? animationNumber(path)) !== undefined;
      if (belongs || !(error instanceof RummageError)) this.warnings.note(`${path} is left out`, error);
    }
    this.sources.set(path, source);
    return source;
  }
}

function fits(figure: ModelSource, animated: ModelSource): boolean {
  try {
    const skeletons = figure.root.list('Models').map((model) => new Set(bonesOf(model).map(({ name }) => name)));
    const groups = animated.animations.flatMap((animation) => animation.list('TrackGroups')).map(trackNamesOf);
    return groups.some((tracks) => skeletons.some((bones) => agreement(bones, tracks) >= MIN_AGREEMENT));
  } catch (error) {
    if (!(error instanceof RummageError)) throw error;
    return false;
  }
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
