import type { Command } from 'commander';
import { withStackOptions } from '../options';
import type { PackCall } from '../pack-folder';

export function addPack(program: Command): void {
  withStackOptions(
    program.command('pack').description("build an archive of the kind that the output's extension names"),
  )
    .argument('<folder>', 'the files to pack; records as .dbr text')
    .requiredOption('--out <archive>', 'the archive to write')
    .option('--base <archive>', "start from this archive, and add or replace the folder's files")
    .option('--game <kind>', 'the game or version to write for; by default that of --base, or the usual one')
    .option('--guess-types', "take a field's type from its values where no template or record tells it")
    .option('--encrypt', 'encrypt new entries, where the format can')
    .option('--overwrite', 'replace the output if it exists, unless it is the base')
    .action(async (folder: string, call: PackCall) => (await import('../pack-folder')).packFolder(folder, call));
}
