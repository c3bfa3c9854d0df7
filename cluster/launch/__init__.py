"""Starts, asks and ends the child processes in which Ray runs."""
