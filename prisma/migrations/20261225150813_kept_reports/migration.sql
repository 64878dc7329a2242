-- CreateTable
CREATE TABLE "kept_report" (
    "upgrade_id" TEXT NOT NULL,
    "slot" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "body" BYTEA NOT NULL,

    CONSTRAINT "kept_report_pkey" PRIMARY KEY ("upgrade_id","slot")
);

-- AddForeignKey
ALTER TABLE "kept_report" ADD CONSTRAINT "kept_report_upgrade_id_fkey" FOREIGN KEY ("upgrade_id") REFERENCES "upgrade"("id") ON DELETE CASCADE ON UPDATE CASCADE;
