# What an external agent is sent, in both games.
urlab match "external:command=sh agent.sh race.jsonl,timeout=60" greedy --rules finkel:pieces=3 \
  --games 1 --threads 1 --json >race.json
urlab match random "external:command=sh agent.sh tablet.jsonl,timeout=60" --rules tablet \
  --games 1 --threads 1 --json >tablet.json
urlab run external.toml --allow-external --threads 1 --json >file.json
urlab replay output/external --game 2 --allow-external --json >replay.json
rm -r output
