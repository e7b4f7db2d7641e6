# Every command and flag.
urlab match greedy random --rules finkel:pieces=2 --start b --games 50 --seed 3 --confidence 0.99 \
  --max-rolls 45 --gather errors,luck --gather drama --threads 3 --quiet --fresh --force \
  --allow-external --out match
urlab match greedy front --precision 0.02 --start a --json >precision.json
urlab match perfect perfect --rules finkel:pieces=1 --games 9 --gather luck -q --json >luck.json

urlab dice binary:count=4,mark_chance=0.6 --against four-binary --rolls 500 --seed 2 \
  --confidence 0.9 --force --out dice --json >dice.json
urlab dice --log rolls.csv --column roll --by player --layout table --skip-invalid --json >log.json
urlab dice --log tally.csv --column value --count count --layout tally --json >tally.json
echo 1 2 4 4 3 | urlab dice d4 --log - --layout list --json >list.json

urlab solve finkel:pieces=2 --json >solve.json
urlab analyse finkel 0,8/5,13 --json >analyse.json
urlab analyse masters 3,15/12 --roll 2 --json >analyse-roll.json
urlab perft finkel 5 >perft.jsonl
urlab perft tablet 4 >>perft.jsonl
urlab cache --json >cache.json
urlab cache clear finkel
urlab cache clear

urlab run shipped/overview.toml --dry-run --json >dry-run.json
urlab init
urlab run experiment.toml --dry-run --shard 1/2 --games 10 --seed 2 --precision 0.1 \
  --confidence 0.9 --max-rolls 500 --gather drama --fresh --force
urlab rules
urlab rules tablet
urlab agents
urlab completions bash
urlab --version

# Exit status 2 means that the input is wrong.
urlab match greedy nobody || echo $? >status.jsonl
urlab run missing.toml || echo $? >>status.jsonl
