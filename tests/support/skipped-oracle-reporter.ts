/** Ends a test run with the list of suites that had no oracle to compare with. */
export class SkippedOracleReporter {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    const unchecked = skipped.filter((test) => test.name.startsWith('needs '));
    if (unchecked.length === 0) return;
    console.log('Oracle tests skipped:');
    for (const test of unchecked) console.log(`  ${test.fullName}`);
  }
}
