"""Assets, partitions, checks and schedules: the only importer of Dagster."""
