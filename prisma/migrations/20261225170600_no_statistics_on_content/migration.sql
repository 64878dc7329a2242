-- ANALYZE keeps a hundred sample values of each column, and no query searches by these.
-- The Prisma schema cannot say this.
ALTER TABLE "blob" ALTER COLUMN "body" SET STATISTICS 0;
ALTER TABLE "snapshot" ALTER COLUMN "facts" SET STATISTICS 0, ALTER COLUMN "trail" SET STATISTICS 0;
