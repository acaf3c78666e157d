"""The files of a bundle, which the writer and the checker share."""
