/** Loads a module that is not part of the command. In the tools' script, start/start-tool.ts supplies this function. */
export function importModule(url: string): Promise<{ default?: unknown }> {
  return import(url);
}
