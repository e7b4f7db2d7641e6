# What a user of d655ad1 might have kept.
URLAB_CACHE=stored/cache urlab solve finkel:pieces=2
urlab run study.toml --out stored/study
urlab run study.toml --shard 1/2 --out stored/shards
urlab run study.toml --shard 2/2 --out stored/shards
