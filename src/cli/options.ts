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
    .option('--listfile <file>', 'a list of MPQ names to try; may be repeated', (file, files: string[] = []) => [
      ...files,
      file,
    ])
    .option('--key <secret>', "a server's password, or its .grfkey file")
    .option('--scan', 'search a GRF or THOR whose file table is cut or lost for intact files');
}

/** A command whose arguments form a stack. */
export function stackCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description);
  return withStackOptions(command.argument('<archive...>', 'archives or a game folder; later ones win'));
}

export const MATCH_OPTION = ['--match <glob>', 'only the files whose whole path matches; * crosses folders'] as const;
