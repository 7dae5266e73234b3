import type { Command } from 'commander';
import { stackCommand } from '../options';
import type { QueryCall } from '../print-query';
import { withSession } from '../session';

export function addQuery(program: Command): void {
  stackCommand(program, 'query', 'print the records, or the rows of a table file, that match a query, as CSV')
    .requiredOption('--where <query>', 'such as "Class:WeaponMelee_Sword AND levelRequirement:<50"; "" matches all')
    .option('--columns <a,b>', 'the keys to print after the path, or * for all; by default those in the query')
    .option('--sort <key>', 'sort by a key; -key puts the largest first')
    .option('--table <path>', 'query the rows of this file in the archives, such as a DBC, and not records')
    .option('--language <code>', 'the language of names, such as de, where several text archives are given')
    .option('--json', 'print JSON Lines')
    .action((archives: string[], options: QueryCall) =>
      withSession(options, async (session) => (await import('../print-query')).printQuery(session, archives, options)),
    );
}
