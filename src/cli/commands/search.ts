import { type Command, Option } from 'commander';
import { MATCH_OPTION, stackCommand } from '../options';
import type { SearchCall } from '../print-search';

export function addSearch(program: Command): void {
  stackCommand(program, 'search', 'print the hits inside contents: path, place and context')
    .addOption(new Option('--text <text>', 'text in UTF-8, UTF-16, CP949 or Windows-1252').conflicts(['regex', 'hex']))
    .addOption(new Option('--regex <expression>', 'a JavaScript regular expression').conflicts('hex'))
    .option('--hex <bytes>', 'bytes, with ? for any digit: "4D 5A ?? 0?"')
    .addOption(new Option('--mentions <path>', 'references to this file').conflicts(['text', 'regex', 'hex']))
    .option('--match-case', 'tell upper from lower case in --text and --regex')
    .option(...MATCH_OPTION)
    .option('--max-hits <count>', 'stop after this many')
    .option('--files', 'print only the path of each file with a hit')
    .option('--json', 'print JSON Lines')
    .action(async (archives: string[], options: SearchCall) =>
      (await import('../print-search')).printSearch(archives, options),
    );
}
