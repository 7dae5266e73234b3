import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  look?: 'quiet' | 'outlined' | 'primary';
}

export function Button({
  icon: Icon,
  label,
  look = 'quiet',
  className = '',
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`button ${look} ${children ? '' : 'icon-only'} ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
