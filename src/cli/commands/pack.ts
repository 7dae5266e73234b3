import type { Command } from 'commander';
import { collect, withStackOptions, withWritingOptions } from '../options';
import type { PackCall } from '../pack-folder';

export function addPack(program: Command): void {
  withWritingOptions(
    withStackOptions(
      program.command('pack').description("build an archive of the kind that the output's extension names"),
    ),
  )
    .argument('<folder>', 'the files to pack; records as .dbr text')
    .requiredOption('--out <archive>', 'the archive to write')
    .option('--base <archive>', "start from this archive, and add or replace the folder's files")
    .option('--guess-types', "take a field's type from its values where no template or record tells it")
    .option('--exclude <glob>', "leave out the folder's files whose whole path matches; may be repeated", collect)
    .option('--remove <glob>', "leave out the base's files whose whole path matches; may be repeated", collect)
    .action(async (folder: string, call: PackCall) => (await import('../pack-folder')).runPack(folder, call));
}
