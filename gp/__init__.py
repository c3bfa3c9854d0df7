"""Evolution that knows nothing of tanks: a language, its interpreter, breeding and a deme's step."""
