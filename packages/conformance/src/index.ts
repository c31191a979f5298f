export { type CaseResult, type FeatureReport, formatFeature } from './report.ts';
export { type ConformanceOptions, runConformance } from './run.ts';
