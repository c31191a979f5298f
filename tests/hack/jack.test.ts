import { describe, expect, it } from 'vitest';
import { callframe, inRepository } from '#support';

const screenOf = (name, ...options) =>
  callframe(['run', inRepository(`examples/jack/${name}`), '--screen', '-', ...options]);

describe.each(['-O0', '-O2'])('the Jack examples at %s', (level) => {
  it.each([
    ['queens', '', /92/],
    ['snake', '{right}{none:400}', /Score [1-9].*|Game over/],
    ['weave', '', /How many lines/],
  ])('%s leaves the same screen on all four targets', (name, keys, text) => {
    const { status, stdout, stderr } = screenOf(name, '-t', 'all', level, '--keys', keys);
    expect(stderr).toContain('All 4 targets agree');
    expect(stdout).toMatch(text);
    expect(status).toBe(0);
  });
});
