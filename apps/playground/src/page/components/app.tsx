import type { JSX } from 'preact';
import { usePage } from './context.ts';
import { Pane } from './pane.tsx';
import { Phases } from './phases.tsx';
import { ProjectBar } from './project-bar.tsx';
import { Sources } from './sources.tsx';
import { Split } from './split.tsx';
import { StepBar } from './step-bar.tsx';

/** By the number of targets, the share of the width that each gets, where the source gets 1. */
const PANE_WEIGHTS = [0, 1.9, 1, 0.85, 0.75, 0.7];

export function App(): JSX.Element {
  const { builds, phases } = usePage().state;
  const panes = builds.map((build) => ({
    name: `${build.target} of ${builds.length}`,
    weight: PANE_WEIGHTS[builds.length],
    content: <Pane build={build} name={`${build.target} of ${builds.length}`} isWide={builds.length === 1} />,
  }));
  return (
    <>
      <ProjectBar />
      <StepBar />
      <main>
        <Split direction="row" parts={[{ name: 'source', weight: 1, content: <Sources /> }, ...panes]} />
      </main>
      {phases && <Phases {...phases} />}
    </>
  );
}
