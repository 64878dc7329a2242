export { readBothSides, readSnapshotInput, readUpload } from "./read";
export { checkWritable, packSnapshot, writeSnapshotFile } from "./write";
export { openSpool, type Spool } from "./spool";
