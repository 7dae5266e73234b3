import type { Command } from 'commander';

export function addRefs(_program: Command): void {}
