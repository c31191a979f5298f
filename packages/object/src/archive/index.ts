export {
  type Archive,
  type ArchiveMember,
  isArchive,
  type MemberReader,
  readArchive,
  type SymbolLister,
  writeArchive,
} from './archive.ts';
