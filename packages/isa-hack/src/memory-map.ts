/** Words of instruction memory. */
export const ROM_SIZE = 32768;

/** The addresses at which the parts of data memory start. */
export const Address = {
  sp: 0,
  lcl: 1,
  arg: 2,
  this: 3,
  that: 4,
  temp: 5,
  statics: 16,
  stack: 256,
  heap: 2048,
  screen: 16384,
  keyboard: 24576,
} as const;

/** Addresses above the keyboard, which a stock machine lacks, that give a program streams and an exit status. */
export const Port = { output: 24577, input: 24578, exit: 24579, error: 24580, fault: 24581 } as const;

/** What a program writes to `Port.fault`. */
export const FaultCode = { divisionByZero: 1, stackOverflow: 2, abort: 3, badCall: 4 } as const;

/** The name among a layout's `devices` that says that the machine has the screen and keyboard at these addresses. */
export const CONSOLE_DEVICE = 'hack-console';

/** The function that the book's bootstrap code calls. */
export const BOOTSTRAP_FUNCTION = 'Sys.init';

/** A program in IR that is its own operating system exports the function to start at under this name. */
export const BOOT_EXPORT = 'boot';

/** The functions of the Jack OS whose calls emulators notice, since the hardware can neither stop nor tell the time. */
export const WATCHED_FUNCTIONS = { halt: 'Sys.halt', error: 'Sys.error', wait: 'Sys.wait' } as const;
