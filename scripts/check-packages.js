// Checks what users will install: each package's manifest and files, and its public API against the record in api/.
// With --update it rewrites the record. Whatever a release has recorded may grow but must keep working.
import { readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';

const update = process.argv.includes('--update');
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const libraries = readdirSync('packages').map((name) => resolve('packages', name));

for (const pkgDir of [...libraries, resolve('apps/cli')]) {
  const { messages: all, pkg } = await publint({ pkgDir, pack: false, level: 'warning' });
  const messages = all.filter(({ args }) => !args.actualFilePath?.startsWith('/node_modules/'));
  for (const message of messages) console.error(`${pkg.name}: ${formatMessage(message, pkg)}`);
  if (messages.length > 0) process.exitCode = 1;
}

function configurationOf(folder, subpath, { types }) {
  const name = join(manifestOf(folder).name.split('/')[1], subpath).replace(/[\\/]/g, '.');
  const compilerOptions = { strict: true, module: 'nodenext', target: 'es2023', skipLibCheck: true, types: [] };
  return ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, types),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: resolve('api'),
        reportTempFolder: join(tmpdir(), 'callframe-api'),
        includeForgottenExports: true,
      },
    },
  });
}

const configurations = libraries.flatMap((folder) =>
  Object.entries(manifestOf(folder).exports).map(([subpath, conditions]) =>
    configurationOf(folder, subpath, conditions),
  ),
);
const additionalEntryPoints = configurations.map(({ mainEntryPointFilePath }) => mainEntryPointFilePath);
const compilerState = CompilerState.create(configurations[0], { additionalEntryPoints });
for (const configuration of configurations) {
  const messageCallback = (message) => Object.assign(message, { handled: true });
  const { apiReportChanged } = Extractor.invoke(configuration, { compilerState, localBuild: update, messageCallback });
  if (!apiReportChanged || update) continue;
  console.error(`${configuration.reportFilePath} is out of date; if the change is meant, run \`npm run api\``);
  process.exitCode = 1;
}
