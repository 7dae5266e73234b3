#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { toFailure } from '../bytes/errors';
import { addCat } from './commands/cat';
import { addCheck } from './commands/check';
import { addConvert } from './commands/convert';
import { addDiff } from './commands/diff';
import { addExtract } from './commands/extract';
import { addInfo } from './commands/info';
import { addList } from './commands/list';
import { addMerge } from './commands/merge';
import { addPack } from './commands/pack';
import { addQuery } from './commands/query';
import { addRefs } from './commands/refs';
import { addSearch } from './commands/search';
import { addServe } from './commands/serve';
import { addVerify } from './commands/verify';
import { Exit, exitOnOutputError, print, say } from './terminal';

const program = new Command('rummage')
  .description(`${description}.\nSeveral archives form a stack in which later ones win.`)
  .version(version)
  .enablePositionalOptions()
  .exitOverride()
  .configureOutput({
    writeOut: (text) => void print(text),
    outputError: (text, write) => write(text.replace(/^error:/, 'rummage:')),
  })
  .addHelpText(
    'afterAll',
    '\nExit status: 0 fine; 1 some entries failed, or differences were found; 2 unusable input or call.',
  );

for (const add of [
  addList,
  addInfo,
  addCat,
  addExtract,
  addVerify,
  addCheck,
  addQuery,
  addRefs,
  addSearch,
  addDiff,
  addConvert,
  addPack,
  addMerge,
])
  add(program);
// Last, because commands inherit the settings that the program has when they are added.
addServe(program);
program.helpCommand(true);

process.stdout.on('error', exitOnOutputError);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) say(`rummage: ${toFailure(error).message}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? Exit.fine : Exit.unusable;
}
