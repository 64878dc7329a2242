-- AlterTable
ALTER TABLE "delivery" ADD COLUMN     "is_sending" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "secret_variable" (
    "name" TEXT NOT NULL,

    CONSTRAINT "secret_variable_pkey" PRIMARY KEY ("name")
);
