import { Images, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { StackView } from '../../library/page/views';
import type { KindTally } from '../../workspace/overview/contents';
import { TOOLS } from '../feature';
import { goTo } from '../state/navigation';

const MAX_STEPS = 4;

interface Step {
  icon?: LucideIcon;
  label: string;
  run(): void;
}

/** The few things that are most worth doing with this stack, in the user's words and not by the names of the tools. */
export function NextSteps(props: { stack: StackView; folder: string; kinds: readonly KindTally[] }): ReactElement {
  const { stack, folder, kinds } = props;
  const withTool = (id: string, label: string): Step | undefined => {
    const tool = TOOLS.find((other) => other.id === id && other.isOffered(stack));
    return tool && { icon: tool.icon, label, run: () => goTo({ tool: id }) };
  };
  const has = (...names: KindTally['name'][]): boolean => kinds.some(({ name }) => names.includes(name));
  const steps = [
    withTool('query', 'Find records by their values'),
    has('table', 'text') && withTool('items', 'Look up items and monsters'),
    has('picture', 'scene') && {
      icon: Images,
      label: has('picture') ? 'Browse the pictures' : 'Browse the models',
      run: () => goTo({ folder }, { tab: 'gallery' }),
    },
    stack.hasLinks && withTool('check', 'Find missing files and faults'),
    withTool('conflicts', 'See which archive wins'),
    withTool('search', 'Find a word in every file'),
    withTool('diff', 'Compare with another version'),
    withTool('verify', 'Test every entry for damage'),
  ].filter((step): step is Step => Boolean(step));
  return (
    <nav className="overview-steps" aria-label="Next steps">
      {steps.slice(0, MAX_STEPS).map(({ icon: Icon, label, run }) => (
        <button key={label} type="button" onClick={run}>
          {Icon && <Icon aria-hidden />}
          {label}
        </button>
      ))}
    </nav>
  );
}
