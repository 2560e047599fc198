/** A hash of the code that reads and derives, which the build fills in. */
declare const READER_VERSION: string | null;
