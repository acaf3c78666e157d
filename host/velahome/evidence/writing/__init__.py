"""Records a run as evidence."""
