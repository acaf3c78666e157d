"""Any service as a device: the back ends `http`, `command` and `sql`."""
