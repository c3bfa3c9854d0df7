package aalbotlink;

/** Has the very name of Aalbot's own robot. */
public class Aalbot extends trial.Intruder {}
