-- The one query that searches by `refs` always takes their index, so it needs no statistics.
-- The Prisma schema cannot say this.
ALTER TABLE "blob" ALTER COLUMN "refs" SET STATISTICS 0;
