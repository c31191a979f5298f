import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly label: string;
  readonly initial: string;
  /** Gives a message if the name will not do. */
  readonly onName: (name: string) => string | undefined;
  readonly onClose: () => void;
}

/** Asks for a name in place. Enter takes it, and Escape or leaving the field gives up. */
export function NameField({ label, initial, onName, onClose }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  const onKeyDown = ({ key, currentTarget }: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    const refusal = key === 'Enter' ? onName(currentTarget.value) : undefined;
    currentTarget.setCustomValidity(refusal ?? '');
    if (refusal) currentTarget.reportValidity();
    else if (key === 'Enter' || key === 'Escape') onClose();
  };
  return (
    <input
      ref={field}
      aria-label={label}
      placeholder={label}
      defaultValue={initial}
      onKeyDown={onKeyDown}
      onBlur={onClose}
    />
  );
}
