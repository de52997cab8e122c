"""Running a site: the serve, backup and restore commands, workers, health checks and metrics."""
