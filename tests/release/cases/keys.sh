# Every key of an experiment file, and every form of a sweep.
urlab run every-key.toml --out every-key
urlab run sweep.toml --out sweep
