import { type Command, Option } from 'commander';
import type { Spelling } from '../model/paths';
import type { OpenOptions } from '../node';
import { watched } from './terminal';

/** What the page lets a user choose about opening. */
export interface StackOptions {
  names?: Spelling;
  codepage?: string;
  listfile?: string[];
  key?: string;
  scan?: boolean;
}

export const openOptionsOf = ({ names, codepage, listfile, key, scan }: StackOptions): OpenOptions => ({
  names,
  codePage: codepage,
  listfiles: listfile,
  key,
  scan,
  ...watched(),
});

export function withStackOptions(command: Command): Command {
  return command
    .addOption(new Option('--names <spelling>', 'how Korean names are spelled').choices(['korean', 'western']))
    .option('--codepage <name>', 'the code page of names and text, such as 1251 or gbk')
    .option('--listfile <file>', 'a list of MPQ names to try; may be repeated', collect)
    .addOption(new Option('--key <secret>', "a server's password, or its .grfkey file").env('RUMMAGE_KEY'))
    .option('--scan', 'search a GRF or THOR whose file table is cut or lost for intact files');
}

/** For an option that may be repeated. */
export const collect = (value: string, values: string[] = []): string[] => [...values, value];

/** How a new archive is written. */
export interface WritingOptions {
  game?: string;
  encrypt?: boolean;
  target?: string;
  overwrite?: boolean;
}

export function withWritingOptions(command: Command): Command {
  return command
    .option('--game <kind>', 'the game or version to write for; by default that of the input, or the usual one')
    .option('--encrypt', 'encrypt new entries, where the format can')
    .option('--target <grf>', 'the GRF that a THOR is merged into, or "folder" for the game folder')
    .option('--overwrite', 'replace the output if it exists, unless it is an input');
}

/** A command whose arguments form a stack. */
export function stackCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description);
  return withStackOptions(command.argument('<archive...>', 'archives or a game folder; later ones win'));
}

export const MATCH_OPTION = ['--match <glob>', 'only the files whose whole path matches; * crosses folders'] as const;
