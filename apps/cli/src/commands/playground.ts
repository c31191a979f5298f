import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { print } from '../report.ts';

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

export function playgroundCommand(): Command {
  return new Command('playground')
    .description('serve the playground, a static site, to this machine alone')
    .option('--port <number>', 'the port; by default any that is free', portNumber, 0)
    .action(async ({ port }: { readonly port: number }) => {
      const [{ createServer }, { default: serveFolder }] = await Promise.all([import('node:http'), import('sirv')]);
      const site = fileURLToPath(new URL('playground', import.meta.url));
      const server = createServer(serveFolder(site, { etag: true })).listen(port, '127.0.0.1');
      await once(server, 'listening');
      print('stdout', `The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`);
    });
}
