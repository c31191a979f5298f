import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { portNumber } from '../option-values.ts';
import { print } from '../report.ts';

/** A browser keeps projects by address, so the address should be the same each time. */
const USUAL_PORT = 7319;

export function playgroundCommand(): Command {
  return new Command('playground')
    .description('serve the playground, a static site, to this machine alone')
    .option('--port <number>', `the port; by default ${USUAL_PORT}, or any other if that is taken`, portNumber)
    .action(serve);
}

async function serve({ port }: { readonly port?: number }): Promise<void> {
  const [{ createServer }, { default: serveStatic }] = await Promise.all([import('node:http'), import('serve-static')]);
  const site = serveStatic(fileURLToPath(new URL('playground', import.meta.url)));
  const server = createServer((request, response) => {
    // The callback gets the requests that were not answered: those for no file, and those that were refused.
    site(request, response, (refusal) => {
      if (response.headersSent) response.destroy();
      else response.writeHead(refusal?.statusCode ?? 404, { 'Content-Length': 0 }).end();
    });
  });
  const listen = (wanted: number): Promise<unknown> => once(server.listen(wanted, '127.0.0.1'), 'listening');
  await listen(port ?? USUAL_PORT).catch((refusal: unknown) => {
    if (port !== undefined) throw refusal;
    print('stderr', `Port ${USUAL_PORT} is taken. Projects that were made there do not appear at another address.\n`);
    return listen(0);
  });
  print('stdout', `The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`);
}
