export { c, type DeclaredFunction, declaredFunctions, type Preprocessed, preprocess } from './frontend.ts';
export { isLanguageFlag } from './source/options.ts';
