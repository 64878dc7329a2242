-- A poll updates its cluster's row several times, and that row holds a kubeconfig. With room to spare,
-- PostgreSQL clears the old versions out of the page, and does not move the row to a new one.
-- The Prisma schema cannot say this.
ALTER TABLE "cluster" SET (fillfactor = 50);
