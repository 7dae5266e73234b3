import { type Command, InvalidArgumentError } from 'commander';
import type { DiskConversion } from '../../library/node/convert';
import { withSession } from '../session';
import { say } from '../terminal';

function addSetting(text: string, settings: Record<string, string> = {}): Record<string, string> {
  const [, id, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!id) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...settings, [id]: value };
}

function parseIndex(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It is a whole number from 0 up.');
  return Number(text);
}

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description("turn one picture, sprite, table or model into a common format; a sprite's .png is its sheet")
    .argument('<file>', 'the file to convert; an ACT needs its SPR beside it')
    .option(
      '--from <archive>',
      'an archive or folder to look in for the file and what it needs; may be repeated',
      (path: string, paths: string[] = []) => [...paths, path],
    )
    .requiredOption(
      '--out <file>',
      'where to write; its extension is .png, .gif, .csv, .json, .glb or .lua, or for a picture that of a game, such as .tex',
    )
    .option(
      '--set <name=value>',
      'a setting, such as magenta=shown, palette=dye.pal or width=2; may be repeated',
      addSetting,
    )
    .option('--codepage <name>', 'the code page of its text, such as 949 or 1252')
    .option('--action <number>', 'only this action of an animation, counted from 0', parseIndex)
    .option('--direction <number>', 'only this direction: 0 is south, 2 west, 4 north, 6 east', parseIndex)
    .option('--overwrite', 'replace the output if it exists already')
    .action((file: string, options: DiskConversion) =>
      withSession({}, async (session) => {
        const { convertOnDisk } = await import('../../library/node/convert');
        const warnings = await convertOnDisk(
          session,
          file,
          options,
          async (paths) => (await session.openStack(paths, { readsContents: false })).catalog,
        );
        for (const warning of warnings) say(`warning: ${file}: ${warning}`);
      }),
    );
}
