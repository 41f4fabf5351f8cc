"""The run store, the ledger, the audit stream and logs."""
